package directory

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// The bucket holds two sorts of key, each with a JSON object:
//
//	node.ID         {"format": 1, and a Node}   rewritten at each beat; expires after a lease
//	room.CODE=GAME  {"format": 1, "node": ID}   written once; counts only while node.ID exists
//
// So one beat keeps all of a node's claims, and one expiry ends them. New
// fields may be added within a format.
const (
	format     = 1
	nodePrefix = "node."
	roomPrefix = "room."
	maxValue   = 4096 // bytes
)

func (m *member) roomKey(code string) string { return roomPrefix + code + "=" + m.Game }

type nodeValue struct {
	Format int `json:"format"`
	Node
}

type roomValue struct {
	Format int    `json:"format"`
	Node   string `json:"node"`
}

// errUnreadable is for a value that may mean something to a later release, and
// so is neither followed nor overwritten.
var errUnreadable = errors.New("a value in the directory cannot be read")

func encode(value any) []byte {
	data, _ := json.Marshal(value) // of strings, numbers and booleans
	return data
}

func decodeNode(key string, data []byte) (Node, error) {
	var v nodeValue
	var err error
	switch {
	case len(data) > maxValue || json.Unmarshal(data, &v) != nil:
		err = errors.New("it does not describe a node")
	case v.Format != format:
		err = fmt.Errorf("it has format %d, and this release reads %d", v.Format, format)
	default:
		v.ID = strings.TrimPrefix(key, nodePrefix)
		err = v.check()
	}
	if err != nil {
		return Node{}, fmt.Errorf("%w: %.64q: %w", errUnreadable, key, err)
	}
	return v.Node, nil
}

// decodeRoom returns the id of a claim's node, or "" for what is no claim.
func decodeRoom(data []byte) (id string, err error) {
	var v roomValue
	if len(data) <= maxValue {
		err = json.Unmarshal(data, &v)
	}
	switch {
	case v.Format > format:
		return "", fmt.Errorf("%w: a claim has format %d, and this release reads %d", errUnreadable, v.Format, format)
	case err != nil || v.Format != format || !validID.MatchString(v.Node):
		return "", nil
	}
	return v.Node, nil
}
