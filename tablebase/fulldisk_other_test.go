//go:build !linux

package tablebase_test

import "github.com/cgt/cgt/tablebase"

func fillDisk(*tablebase.DB[int64]) { panic("only Linux has this test") }
