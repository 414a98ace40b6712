package solo

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"github.com/sortie-engine/sortie/server/game"
)

// RunInWorker is Run in an exported game's Web Worker. It talks to the page
// through the object that internal/web/page/solo/runtime.js provides.
func RunInWorker(rules *game.Rules) error {
	port := js.Global().Get("sortie")
	if port.IsUndefined() {
		return errors.New(`a build for GOOS=js runs only in the page that "sortie export" writes`)
	}
	var settings Settings
	if err := json.Unmarshal([]byte(port.Get("settings").String()), &settings); err != nil {
		return err
	}
	page := make(chan Message, backlog)
	port.Set("receive", js.FuncOf(func(_ js.Value, args []js.Value) any {
		page <- Message{Kind(args[0].String()), args[1].Int(), bytesOf(args[2])}
		return nil
	}))
	var stored []byte
	for i, parts := 0, port.Get("saved"); i < parts.Length(); i++ {
		stored = append(stored, bytesOf(parts.Index(i))...)
	}
	byteArray := js.Global().Get("Uint8Array")
	return Run(rules, settings, stored, page, func(m Message) {
		data := byteArray.New(len(m.Data))
		js.CopyBytesToJS(data, m.Data)
		port.Call("tell", string(m.Kind), m.ID, data)
	})
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
