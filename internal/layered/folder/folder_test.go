package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cgt/cgt/internal/job"
)

func TestFirstOfTwoHeadersStands(t *testing.T) {
	dir := t.TempDir()
	var late *Folder
	// The only poll is between the write of the header and its naming.
	ctx := job.Watch(t.Context(), func() { Open(new(job.Job), OS, dir, Header{Name: "game", Shards: 1}) })
	err := job.Run(ctx, job.Config{}, func(j *job.Job) { late = Open(j, OS, dir, Header{Name: "game", Shards: 2}) })
	if err != nil || late.Shards != 1 || !slices.Equal(late.List("."), []string{HeaderName}) {
		t.Errorf("got %v and %+v, want the first header and no other file", err, late)
	}
}

type number int

func (number) Format() int { return 1 }

func TestFileThatStaysUnseenIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := Open(new(job.Job), OS, t.TempDir(), Header{})
		for _, want := range []error{fs.ErrNotExist, fs.ErrNotExist, job.ErrBadFile} {
			if err := job.Catch(func() { f.OpenBlocks("none") }); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			time.Sleep(2 * time.Minute)
		}
	})
}

func TestNoteBelongsToItsNameAndFolder(t *testing.T) {
	j, value := new(job.Job), number(7)
	f, other := Open(j, OS, t.TempDir(), Header{Name: "one"}), Open(j, OS, t.TempDir(), Header{Name: "two"})
	WriteNote(j, f, "me", "note", &value)
	if got := ReadNote[number](f, "note"); *got != value || ReadNote[number](f, "none") != nil {
		t.Errorf("the note holds %d, or one that was not written is there", *got)
	}
	text, err := os.ReadFile(f.path("note"))
	job.Check(err)
	for to, name := range map[*Folder]string{f: "renamed", other: "note"} {
		job.Check(os.WriteFile(to.path(name), text, 0o666))
		if err := job.Catch(func() { ReadNote[number](to, name) }); !errors.Is(err, job.ErrBadFile) {
			t.Errorf("as %s in %s it gave %v", name, to.Name, err)
		}
	}
}

func FuzzHeader(f *testing.F) {
	f.Add("name")
	f.Add("\xff\"\\n\n<é\x00")
	f.Add("cgt tablebase 1\n{}\n00000000\n")
	f.Add("cgt tablebase 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		j, dir := new(job.Job), t.TempDir()
		if got := Open(j, OS, dir, Header{Name: Text(text)}).Name; string(got) != text {
			t.Errorf("the name %q came back as %q", text, got)
		}
		job.Check(os.WriteFile(filepath.Join(dir, HeaderName), []byte(text), 0o666))
		if err := job.Catch(func() { Open(j, OS, dir, Header{Name: Text(text)}) }); !errors.Is(err, job.ErrBadFile) {
			t.Errorf("as a header, %q gave %v", text, err)
		}
	})
}
