package tablebase_test

import (
	"errors"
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

// The solved folder has packed columns, and shards of more than one block.
// The unfinished one was stopped while it gathered scores.
func TestFoldersOfFormat1StillOpen(t *testing.T) {
	c := scatter{layers: 2, width: 18_000, moves: 2}.config(2)
	c.Name = "scatter \"1\" \xff é"
	db := open(t, read("../testdata/tablebase1/solved").write(t), c)
	mustAgree(t, db, c, 1000)
	must(0, db.Verify(ctx))
	mustAgree(t, solve(t, read("../testdata/tablebase1/unfinished").write(t), tiny()), tiny(), math.MaxInt)
}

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

func TestRulesThatHaveChanged(t *testing.T) {
	changed := tiny()
	changed.Game = scatter{layers: 3, width: 50, moves: 3, skips: true}
	if err := open(t, solved(t, tiny()).write(t), changed).Verify(ctx); !errors.Is(err, cgt.ErrBadFile) {
		t.Errorf("Verify gave %v", err)
	}
	dir := t.TempDir()
	doSteps(open(t, dir, tiny()), 4)
	changed.Game = scatter{layers: 4, width: 50, moves: 2, skips: true}
	if err := open(t, dir, changed).Solve(ctx); !errors.Is(err, cgt.ErrInvalidGame) {
		t.Errorf("Solve gave %v", err)
	}
}

// A verdict holds what may happen to a folder with one bad file: right answers, or an error that names it.
type verdict struct {
	testing.TB
	file string
}

func (v *verdict) ok(err error) bool {
	v.Helper()
	if err != nil && (!errors.Is(err, cgt.ErrBadFile) || !strings.Contains(err.Error(), path.Base(v.file))) {
		v.Fatalf("with a bad %s, got %v", v.file, err)
	}
	return err == nil
}

// judge solves and questions a folder with a bad file, and reports whether Open, Solve or Verify noticed.
func judge(t testing.TB, dir, file string, table *cgt.Table[int64]) bool {
	v := &verdict{TB: t, file: file}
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
		damages := []string{text + "\n", text + text, good["1-1.scores"]}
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
		if v := (&verdict{TB: t, file: name}); v.ok(db.Verify(ctx)) {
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
