package tablebase_test

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

// Root may write anywhere, so the test also looks that nothing was written.
func TestSolvedFolderMayBeReadOnly(t *testing.T) {
	want := solved(t, tiny())
	dir := want.write(t)
	must(0, os.Chmod(dir, 0o555))
	t.Cleanup(func() { must(0, os.Chmod(dir, 0o755)) })
	before := must(os.Stat(dir)).ModTime()
	db := solve(t, dir, tiny())
	mustAllBe(t, append(questions(db, 0), db.Do(ctx, "find-0-0")), nil)
	if after := must(os.Stat(dir)).ModTime(); !after.Equal(before) {
		t.Error("the folder was written to")
	}
	want.mustBe(t, dir)
}

// with returns the files with some changed.
func (all files) with(changed files) files {
	all = maps.Clone(all)
	maps.Copy(all, changed)
	return all
}

func TestOpenRefusesAndChangesNothing(t *testing.T) {
	finished := solved(t, tiny())
	type config = tablebase.Config[int64]
	for _, test := range []struct {
		files
		change func(*config)
		want   string
	}{
		{finished, func(c *config) { c.Name = "other\x1b" }, `has the name "scatter", not "other\x1b"`},
		{finished, func(c *config) { c.Starts = c.Starts[1:] }, "other starts"},
		{finished, func(c *config) { c.Layer = func(n int64) int { return int(n) } }, "another Key, Layer"},
		{finished.with(files{"header": "cgt tablebase 2\nwho knows"}), nil, "format 2"},
		{files{"thesis.tex": "mine"}, nil, "not empty"},
		{files{"work/": "", "work/0.0123456789abcdef.tmp": "mine"}, nil, "not empty"},
		{files{".hidden": "", "header.tmp": "mine"}, nil, "not empty"},
		{files{"header": "#include <mine.h>"}, nil, "not of a tablebase"},
		{files{"header/": ""}, nil, "not of a tablebase"},
	} {
		c, dir := tiny(), test.write(t)
		if test.change != nil {
			test.change(&c)
		}
		if _, err := tablebase.Open(dir, c); !errors.Is(err, cgt.ErrBadFile) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want a bad file and %q", err, test.want)
		}
		test.mustBe(t, dir)
	}
}

func TestOpenNeedsAFolder(t *testing.T) {
	want := files{"table.cgt": "mine"}
	dir := want.write(t)
	if _, err := tablebase.Open(filepath.Join(dir, "table.cgt"), tiny()); !errors.Is(err, cgt.ErrBadFile) {
		t.Errorf("a file gave %v", err)
	}
	want.mustBe(t, dir)
	t.Chdir(t.TempDir())
	if _, err := tablebase.Open("", tiny()); err == nil {
		t.Error("an empty name stood for the working directory")
	}
}

func TestPathAfterASymbolicLink(t *testing.T) {
	skipInWasm(t)
	root := files{"scratch/run/": "", "home/db/": ""}.write(t)
	if err := os.Symlink(filepath.Join(root, "scratch", "run"), filepath.Join(root, "home", "run")); err != nil {
		t.Skip(err)
	}
	t.Chdir(filepath.Join(root, "home", "run"))
	for _, dir := range []string{"../db", root + "/home/run/../db", "../../home/run/../db"} {
		solve(t, dir, tiny())
		files{}.mustBe(t, filepath.Join(root, "home", "db"))
		solved(t, tiny()).mustBe(t, filepath.Join(root, "scratch", "db"))
	}
}

func TestStartsAreASet(t *testing.T) {
	c := tiny()
	slices.Reverse(c.Starts)
	c.Starts = append(c.Starts, 0)
	mustAgree(t, open(t, solved(t, tiny()).write(t), c), c, math.MaxInt)
}

func TestOtherFilesInATablebaseStay(t *testing.T) {
	others := files{"work/": "", "log/": ""}
	for _, name := range []string{
		"notes.txt", "notes.0123456789abcdef.tmp", "header.bak", "header.tmp", "0-0.keys", "00-0.scores",
		"work/notes.0123456789abcdef.tmp", "work/0.tmp", "work/0-0.moves.bak", "work/+0-0.moves",
		"log/solve.log", "log/0.step~", "log/00.step",
	} {
		others[name] = "mine"
	}
	begun := t.TempDir()
	open(t, begun, tiny())
	dir := read(begun).with(others).write(t)
	solve(t, dir, tiny())
	solved(t, tiny()).with(others).mustBe(t, dir)
}

// A verdict holds what may happen to a folder with one bad file: right answers, or an error that names it.
type verdict struct {
	testing.TB
	file string
	want error
}

func (v *verdict) ok(err error) bool {
	v.Helper()
	if err != nil && (!errors.Is(err, v.want) || !strings.Contains(err.Error(), path.Base(v.file))) {
		v.Fatalf("with a bad %s, got %v", v.file, err)
	}
	return err == nil
}

// judge solves and questions a folder with a bad file, and reports whether Open, Solve or Verify noticed.
func judge(t testing.TB, dir, file string, table *cgt.Table[int64]) bool {
	v := &verdict{t, file, cgt.ErrBadFile}
	if _, err := os.Stat(filepath.Join(dir, file)); err != nil && file != "header" && strings.Contains(listing(dir), ".step") {
		v.want = fs.ErrNotExist // until the game is solved, it may only be slow to appear
	}
	db, err := tablebase.Open(dir, tiny())
	if !v.ok(err) {
		return true
	}
	defer func() { must(0, db.Close()) }()
	if !v.ok(db.Solve(ctx)) {
		return true
	}
	for s, want := range table.All() {
		if got, err := db.Result(s); v.ok(err) && got != want {
			t.Fatalf("with a bad %s, Result(%d) = %v, want %v", file, s, got, want)
		}
	}
	return !v.ok(db.Verify(ctx))
}

func tinyTable() *cgt.Table[int64] { return must(cgt.Solve(ctx, tiny().Game, tiny().Starts...)) }

func flipped(text string, at int) string {
	b := []byte(text)
	b[at] ^= 1 << (at % 8)
	return string(b)
}

func TestEveryDamageToASolvedFolderIsNoticed(t *testing.T) {
	skipInWasm(t)
	good, table := solved(t, tiny()), tinyTable()
	otherShards := tiny()
	otherShards.Shards = 3
	foreign, dir := solved(t, otherShards), good.write(t)
	for name, text := range good {
		file := filepath.Join(dir, name)
		damages := []string{text + "\n", text + text, good["0-1.scores"]}
		if name != "header" {
			damages = append(damages, foreign[name])
		}
		for at := 0; at < len(text); at += every() {
			damages = append(damages, flipped(text, at), text[:at])
		}
		for _, damaged := range damages {
			must(0, os.WriteFile(file, []byte(damaged), 0o666))
			if damaged != text && !judge(t, dir, name, table) {
				t.Fatalf("%s passed as %q, and was %q", name, damaged, text)
			}
		}
		must(0, os.Remove(file))
		if !judge(t, dir, name, table) {
			t.Fatalf("%s was not missed", name)
		}
		must(0, os.WriteFile(file, []byte(text), 0o666))
	}
	good.mustBe(t, dir)
}

// A file that is missed may be made again. One that is not needed any more may be as bad as it likes.
func TestDamageOnTheWay(t *testing.T) {
	skipInWasm(t)
	dir, table, tried := t.TempDir(), tinyTable(), map[string]bool{}
	for db := open(t, dir, tiny()); len(doSteps(db, 1)) > 0; {
		must(db.Next(ctx))
		now := read(dir)
		for name, text := range now {
			if text == "" || tried[name] {
				continue
			}
			tried[name] = true
			judge(t, now.with(files{name: flipped(text, len(text)/3)}).write(t), name, table)
			judge(t, now.with(files{name: text[:len(text)-1]}).write(t), name, table)
			if !strings.HasSuffix(name, ".step") { // without one, it is the inputs of an earlier step that are missed
				without := maps.Clone(now)
				delete(without, name)
				judge(t, without.write(t), name, table)
			}
		}
	}
}

func TestVerifyReadsTheFolderAnew(t *testing.T) {
	skipInWasm(t)
	good := solved(t, tiny())
	for name := range good {
		dir := good.write(t)
		db := open(t, dir, tiny())
		must(0, db.Verify(ctx))
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			t.Skip(err) // Windows keeps a file that is open
		}
		if v := (&verdict{t, name, cgt.ErrBadFile}); v.ok(db.Verify(ctx)) {
			t.Errorf("%s was not missed", name)
		}
	}
}

func FuzzFile(f *testing.F) {
	good, table := solved(f, tiny()), tinyTable()
	names, dir := slices.Sorted(maps.Keys(good)), good.write(f)
	for i, name := range names {
		f.Add(uint8(i), []byte(good[name]))
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		name := names[int(which)%len(names)]
		must(0, os.WriteFile(filepath.Join(dir, name), data, 0o666))
		defer func() { must(0, os.WriteFile(filepath.Join(dir, name), []byte(good[name]), 0o666)) }()
		if noticed := judge(t, dir, name, table); noticed != (string(data) != good[name]) {
			t.Errorf("%s was refused: %v", name, noticed)
		}
	})
}
