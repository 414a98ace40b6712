package tuning

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var b []byte
	for _, code := range utf16.Encode([]rune(text)) {
		b = order.AppendUint16(b, code)
	}
	return string(b)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const bom = "\uFEFF"
	for name, save := range map[string]func(string) string{
		"BOM":               func(s string) string { return bom + s },
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"CR":                strings.NewReplacer("\n", "\r").Replace,
		"no-break spaces":   strings.NewReplacer(" ", "\u00A0").Replace,
		"Latin-1":           strings.NewReplacer("ü", "\xfc", "ë", "\xeb").Replace,
		"upper case":        strings.ToUpper,
		"no last line end":  strings.TrimSpace,
		"UTF-16 LE":         func(s string) string { return inUTF16(binary.LittleEndian, bom+s) },
		"UTF-16 BE":         func(s string) string { return inUTF16(binary.BigEndian, bom+s) },
		"UTF-16 LE, no BOM": func(s string) string { return inUTF16(binary.LittleEndian, s) },
		"UTF-16 BE, no BOM": func(s string) string { return inUTF16(binary.BigEndian, s) },
	} {
		const file = "# für Zoë\n[enemy.basic]\nspeed = 240\n"
		if got, err := load(t, save(file)); err != nil || got.Speed != 240*fixed.PixelPerSecond {
			t.Errorf("%s: the speed is %d, %v", name, got.Speed, err)
		}
		if _, err := load(t, save(file+"health = 0\n")); !strings.HasPrefix(fmt.Sprint(err), "line 4: ") {
			t.Errorf("%s: a mistake on line 4 gives %v", name, err)
		}
	}
}

func TestFilesThatCannotBeReadNameTheCause(t *testing.T) {
	for want, file := range map[string]string{
		"line 2: not valid TOML":                            "\nspeed\xfc = 1",
		"line 1: not valid TOML":                            inUTF16(binary.LittleEndian, "\uFEFFenemy.basic.speed = 24") + "0", // cut short
		`in "speed = “240”", write a plain " in place of “`: "speed = “240”",
		"write a plain - in place of −":                     "speed = −240 # “slow”",
		"write a plain 2 in place of ２":                     "speed = ２４０",
		"write a plain space in place of U+3000":            "speed\u3000= 240",
		"line 2: not valid TOML: in \"\\ufeff[ship]\", delete the invisible character U+FEFF": "\n\uFEFF[ship]",
		"write a number with no comma": "speed = 212,5",
		"save it as UTF-8":             "# appended to by PowerShell\n" + inUTF16(binary.LittleEndian, "speed = 1"),
		`in "speed: 240", expected`:    "speed: 240",
		"over the limit of 256 KiB":    strings.Repeat("#", MaxFileSize+1),
		"the limit of 10000 brackets":  "a = " + strings.Repeat("[", 200_000),
	} {
		if _, err := load(t, file); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want it to say %q", err, want)
		}
	}
}
