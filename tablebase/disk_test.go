package tablebase_test

// The disks here fail, or lag as a client of NFS may.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/layered/folder"
	"github.com/cgt/cgt/tablebase"
)

// A hookedDisk calls its hook before each operation, which fails if the hook gives an error.
type hookedDisk func(op, path string) error

type hookedFile struct {
	folder.File
	hook hookedDisk
}

// hooked does an operation unless the hook fails it.
func hooked[T any](hook hookedDisk, op, path string, do func() (T, error)) (none T, _ error) {
	if err := hook(op, path); err != nil {
		return none, &fs.PathError{Op: op, Path: path, Err: err}
	}
	return do()
}

func (d hookedDisk) run(op, path string, do func() error) error {
	return errorOf(hooked(d, op, path, func() (int, error) { return 0, do() }))
}

func (d hookedDisk) OpenFile(path string, flag int) (folder.File, error) {
	file, err := hooked(d, "open", path, func() (folder.File, error) { return folder.OS.OpenFile(path, flag) })
	return hookedFile{file, d}, err
}

func (d hookedDisk) Stat(path string) (fs.FileInfo, error) {
	return hooked(d, "stat", path, func() (fs.FileInfo, error) { return os.Stat(path) })
}

func (d hookedDisk) Mkdir(path string) error {
	return d.run("mkdir", path, func() error { return folder.OS.Mkdir(path) })
}

func (d hookedDisk) MkdirAll(path string) error {
	return d.run("mkdir", path, func() error { return folder.OS.MkdirAll(path) })
}

func (d hookedDisk) Link(from, to string) error {
	return d.run("link", to, func() error { return os.Link(from, to) })
}

func (d hookedDisk) Rename(from, to string) error {
	return d.run("rename", to, func() error { return os.Rename(from, to) })
}

func (d hookedDisk) Remove(path string) error {
	return d.run("remove", path, func() error { return os.Remove(path) })
}

func (f hookedFile) Read(b []byte) (int, error) {
	return hooked(f.hook, "read", f.Name(), func() (int, error) { return f.File.Read(b) })
}

func (f hookedFile) ReadAt(b []byte, at int64) (int, error) {
	return hooked(f.hook, "read", f.Name(), func() (int, error) { return f.File.ReadAt(b, at) })
}

func (f hookedFile) Write(b []byte) (int, error) {
	return hooked(f.hook, "write", f.Name(), func() (int, error) { return f.File.Write(b) })
}

func (f hookedFile) Readdirnames(n int) ([]string, error) {
	return hooked(f.hook, "list", f.Name(), func() ([]string, error) { return f.File.Readdirnames(n) })
}

func (f hookedFile) Stat() (fs.FileInfo, error) {
	return hooked(f.hook, "fstat", f.Name(), f.File.Stat)
}
func (f hookedFile) Sync() error  { return f.hook.run("sync", f.Name(), f.File.Sync) }
func (f hookedFile) Close() error { return errors.Join(f.File.Close(), f.hook("close", f.Name())) }

// durability follows a disk, and fails the test if a file is removed while its successor could still be lost.
type durability struct {
	*testing.T
	unsynced map[string]bool // the files and directories with changes that a power cut would undo
	vouching string          // the directory of an entry or a summary that is not synced
}

func (d *durability) follow(op, path string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	switch vouches := name == "summary" || strings.HasSuffix(name, ".step"); {
	case op == "sync":
		if delete(d.unsynced, path); d.vouching == path {
			d.vouching = ""
		}
	case op == "rename" && vouches:
		if len(d.unsynced) > 0 {
			d.Fatalf("%s was written before %v were synced", name, d.unsynced)
		}
		d.vouching = dir
	case op == "rename":
		d.unsynced[dir] = true
	case op == "remove" && d.vouching != "" && !strings.HasSuffix(name, ".tmp"):
		d.Fatalf("%s was removed before %s was synced", name, d.vouching)
	}
}

// failEachOperation makes a call with its first operation failing, then with its second, and so on. Those of Open
// count if inOpen is true. Each try gets the folder as it was, and a second call must then go through.
// It returns the folder after a call without a fault.
func failEachOperation(t *testing.T, before files, inOpen bool, call func(*tablebase.DB[int64]) error) (after files) {
	want := solved(t, tiny())
	for k := 1; after == nil; k += every() {
		var db *tablebase.DB[int64]
		dir, count, op := before.write(t), 0, ""
		fault := []error{syscall.EIO, syscall.ESTALE}[k%2]
		model := &durability{T: t, unsynced: map[string]bool{}}
		disk := hookedDisk(func(name, path string) error {
			if inOpen || db != nil {
				count++
			}
			if count == k {
				op = name + " " + path
				return fault
			}
			model.follow(name, path)
			return nil
		})
		try := func() (err error) {
			if db == nil {
				db, err = tablebase.OpenOn(disk, dir, tiny())
			}
			if err != nil {
				return err
			}
			return call(db)
		}
		switch err := try(); {
		case count < k:
			must(0, err)
			after = read(dir)
		case errors.Is(err, cgt.ErrBadFile) || err != nil && !errors.Is(err, fault):
			t.Fatalf("%v at %q gave %v", fault, op, err)
		case err == nil && (strings.HasPrefix(op, "sync") || strings.HasPrefix(op, "write")):
			t.Fatalf("%v at %q was not reported", fault, op)
		case err != nil:
			if err := try(); err != nil {
				t.Fatalf("after %v at %q, the next call gave %v", fault, op, err)
			}
			if read(dir)["summary"] != "" {
				want.mustBe(t, dir)
			}
		}
		must(0, errors.Join(db.Close(), os.RemoveAll(dir)))
	}
	return after
}

// To fail each operation of one long call would take the square of its time, so the steps are taken one by one.
func TestEveryOperationOfASolveFails(t *testing.T) {
	skipInWasm(t)
	for steps, folder := 0, (files{}); folder["summary"] == ""; steps++ {
		folder = failEachOperation(t, folder, steps == 0 || steps == 3, func(db *tablebase.DB[int64]) error {
			tasks, err := db.Next(ctx)
			for _, task := range tasks {
				err = errors.Join(err, db.Do(ctx, task))
			}
			return err
		})
	}
}

func TestEveryOperationOfAQuestionFails(t *testing.T) {
	skipInWasm(t)
	want := tinyTable().Result(0)
	failEachOperation(t, solved(t, tiny()), true, func(db *tablebase.DB[int64]) error {
		got, err := db.Result(0)
		if err == nil && got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
		return errors.Join(err, errorOf(db.BestMove(0)))
	})
}

// A laggingClient remembers each file that was not there, and denies it until it forgets.
// If it revalidates, it forgets the files of a directory when that is opened, as NFS does by default.
type laggingClient struct {
	absent      map[string]bool
	revalidates bool
}

func (c *laggingClient) hook(op, path string) error {
	switch op {
	case "rename", "link", "mkdir":
		delete(c.absent, path)
	case "open", "stat":
		if c.absent[path] {
			return fs.ErrNotExist
		}
		info, err := os.Stat(path)
		c.absent[path] = err != nil && !strings.HasSuffix(path, ".tmp")
		for name := range c.absent {
			if c.revalidates && err == nil && info.IsDir() && filepath.Dir(name) == path {
				delete(c.absent, name)
			}
		}
	}
	return nil
}

// Three machines take turns. Each also asks for the tasks, which has it probe for files that another will make.
func TestClientsThatRememberMissingFiles(t *testing.T) {
	skipInWasm(t)
	for _, revalidates := range []bool{true, false} {
		dir, retries := t.TempDir(), 0
		var clients [3]laggingClient
		var dbs [3]*tablebase.DB[int64]
		for i := range clients {
			clients[i] = laggingClient{map[string]bool{}, revalidates}
			dbs[i] = must(tablebase.OpenOn(hookedDisk(clients[i].hook), dir, tiny()))
			defer func() { must(0, dbs[i].Close()) }()
		}
		// retry makes a call, and after an error makes it again a minute later.
		retry := func(machine int, call func(db *tablebase.DB[int64]) error) {
			err := call(dbs[machine])
			if err == nil {
				return
			}
			if revalidates || errors.Is(err, cgt.ErrBadFile) {
				t.Fatalf("a sound folder gave %v", err)
			}
			retries++
			clear(clients[machine].absent)
			must(0, call(dbs[machine]))
		}
		turn := 0
		for tasks := []tablebase.Task{""}; len(tasks) > 0; {
			clear(clients[2].absent)
			for machine := range dbs {
				retry(machine, func(db *tablebase.DB[int64]) (err error) {
					tasks, err = db.Next(ctx)
					return err
				})
			}
			for _, task := range tasks {
				turn++
				retry(turn%len(dbs), func(db *tablebase.DB[int64]) error { return db.Do(ctx, task) })
			}
		}
		for machine := range dbs {
			retry(machine, func(db *tablebase.DB[int64]) error { return errors.Join(questions(db, 0)...) })
			retry(machine, func(db *tablebase.DB[int64]) error { return db.Solve(ctx) })
		}
		solved(t, tiny()).mustBe(t, dir)
		if !revalidates && retries == 0 {
			t.Error("no call met a file that it could not see")
		}
	}
}

func TestFileThatIsListedAndNotSeen(t *testing.T) {
	skipInWasm(t)
	good := solved(t, tiny())
	for name := range good {
		dir := good.write(t)
		db, err := tablebase.OpenOn(hookedDisk(func(_, path string) error {
			if filepath.Base(path) == name {
				return fs.ErrNotExist
			}
			return nil
		}), dir, tiny())
		if err == nil {
			err = errors.Join(db.Verify(ctx), db.Close())
		}
		if !errors.Is(err, fs.ErrNotExist) || errors.Is(err, cgt.ErrBadFile) {
			t.Errorf("without a sight of %s, got %v", name, err)
		}
		good.mustBe(t, dir)
	}
}

func TestQuestionOutlivesAStaleHandle(t *testing.T) {
	stale := map[string]bool{}
	db := must(tablebase.OpenOn(hookedDisk(func(op, path string) error {
		if op == "open" {
			stale[path] = false
		}
		if op == "read" && stale[path] {
			return syscall.ESTALE
		}
		return nil
	}), solved(t, tiny()).write(t), tiny()))
	defer func() { must(0, db.Close()) }()
	must(db.BestMove(0))
	for path := range stale {
		stale[path] = true
	}
	mustAllBe(t, questions(db, 0), nil)
}
