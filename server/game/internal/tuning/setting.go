package tuning

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A setting is one key of the file, and the struct field behind it.
type setting struct {
	table, key, help string
	index            []int
	unit
	value value
}

// A value is in the field's own unit. Only a pair uses the second number.
type value [2]int64

func newSetting(table string, field reflect.StructField, owner reflect.Value) (*setting, error) {
	key, option, _ := strings.Cut(field.Tag.Get("tune"), ",")
	if !isKey(key) {
		return nil, fmt.Errorf("the tuning key %q must be lower-case letters, digits and '_'", key)
	}
	v, err := owner.FieldByIndexErr(field.Index)
	if err != nil || !v.CanSet() {
		return nil, errors.New("only an exported field can be tuned")
	}
	u, err := unitOf(field, option)
	if err != nil {
		return nil, err
	}
	help := strings.Join(strings.Fields(field.Tag.Get("help")), " ")
	s := &setting{table: table, key: key, help: help, index: field.Index, unit: u}
	s.load(v)
	for _, n := range s.value[:s.count()] {
		if n < s.min || n > s.max {
			return nil, fmt.Errorf("it is %s, and must be %s", s.format(), s.allowed())
		}
	}
	return s, nil
}

func (s *setting) name() string { return s.table + "." + s.key }

func (s *setting) load(v reflect.Value) {
	switch {
	case s.shape == pair:
		s.value = value{v.Field(0).Int(), v.Field(1).Int()}
	case s.shape == boolean:
		if v.Bool() {
			s.value[0] = 1
		}
	case v.CanInt():
		s.value[0] = v.Int()
	default:
		s.value[0] = int64(v.Uint())
	}
}

func (s *setting) store(v reflect.Value) {
	switch {
	case s.shape == pair:
		v.Field(0).SetInt(s.value[0])
		v.Field(1).SetInt(s.value[1])
	case s.shape == boolean:
		v.SetBool(s.value[0] != 0)
	case v.CanInt():
		v.SetInt(s.value[0])
	default:
		v.SetUint(uint64(s.value[0]))
	}
}

func (s *setting) format() string {
	switch s.shape {
	case pair:
		return "[" + s.decimal(s.value[0]) + ", " + s.decimal(s.value[1]) + "]"
	case boolean:
		return strconv.FormatBool(s.value[0] != 0)
	default:
		return s.decimal(s.value[0])
	}
}

func (s *setting) comment() string {
	if s.help == "" {
		return s.allowed()
	}
	return s.help + " (" + s.allowed() + ")"
}
