//go:build !linux

package command

func useHugePages() (stop func()) { return func() {} }
