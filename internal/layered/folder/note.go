package folder

// A note is a small file of three lines: the format, a JSON value, and a checksum of those two.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

const (
	signature         = "cgt tablebase %d\n"
	maxSignatureBytes = 32
	checksumLine      = "%08x\n"
	checksumBytes     = 9
)

// A Note is a value that can be kept in a file.
type Note interface {
	// Format returns the version in which such a value is written. All earlier ones are read too.
	Format() int
}

// WriteNote makes a file that holds v.
func WriteNote[T Note](j *job.Job, f *Folder, tempPrefix, name string, v *T) {
	f.publish(j, tempPrefix, name, noteWriter(f.sealOf(name), v), f.disk.Rename)
}

// ReadNote returns the value in a file, or nil if no such file is seen.
func ReadNote[T Note](f *Folder, name string) *T {
	file := f.open(name)
	if file == nil {
		return nil
	}
	v, _ := readNote[T](file, f.sealOf(name))
	return v
}

// MustReadNote is ReadNote for a file that should be there.
func MustReadNote[T Note](f *Folder, name string) *T {
	v, _ := readNote[T](f.mustOpen(name), f.sealOf(name))
	return v
}

func noteWriter[T Note](seal uint32, v *T) func(io.Writer) {
	value, err := json.Marshal(v)
	job.Check(err)
	text := fmt.Appendf(nil, signature+"%s\n", (*v).Format(), value)
	return func(out io.Writer) {
		_, err := fmt.Fprintf(out, "%s"+checksumLine, text, blockfile.Checksum(seal, text))
		job.Check(err)
	}
}

// readNote reads a file and closes it.
func readNote[T Note](file File, seal uint32) (v *T, checksum uint32) {
	defer closeRead(file)
	info, err := file.Stat()
	job.Check(err)

	// The first line is judged alone, since someone else's file may be of any size.
	var text bytes.Buffer
	if !info.IsDir() {
		_, err = text.ReadFrom(io.LimitReader(file, maxSignatureBytes))
		job.Check(err)
	}
	var version int
	if _, err := fmt.Sscanf(text.String(), signature, &version); err != nil {
		blockfile.Reject(file.Name(), "is damaged, or is not of a tablebase")
	}
	v = new(T)
	if newest := (*v).Format(); version < 1 || version > newest {
		blockfile.Reject(file.Name(), fmt.Sprintf("is of format %d, and this version of the library reads up to format %d", version, newest))
	}
	valueAt := bytes.IndexByte(text.Bytes(), '\n') + 1
	_, err = text.ReadFrom(file)
	job.Check(err)

	checksumAt := max(text.Len()-checksumBytes, valueAt)
	checksum = blockfile.Checksum(seal, text.Bytes()[:checksumAt])
	if string(text.Bytes()[checksumAt:]) != fmt.Sprintf(checksumLine, checksum) ||
		json.Unmarshal(text.Bytes()[valueAt:checksumAt], v) != nil {
		blockfile.Reject(file.Name(), "is damaged or cut short, or belongs elsewhere")
	}
	return v, checksum
}
