package tablebase

import "github.com/cgt/cgt/internal/layered/folder"

// OpenOn is Open on a disk of the test's.
func OpenOn[S comparable](disk folder.Disk, dir string, c Config[S]) (*DB[S], error) {
	return open(disk, dir, c)
}
