package internal_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/testkit"
)

const module = "github.com/cgt/cgt"

// floors has the module's folders, from the bottom up. A package belongs to the longest entry that it
// is or lies in. It may import packages of the same entry or of a lower floor. Its tests may import any.
var floors = [][]string{
	{"internal/text"},
	{"internal/job", "internal/graph/score"},
	{"internal/mem"},
	{"internal/heapcode", "internal/tablefile", "internal/transposition"},
	{"internal/graph"},
	{"internal/engine/rules"},
	{"internal/engine/referee"},
	{"internal/conway", "internal/engine", "internal/heapseq", "internal/layered", "internal/memo", "internal/montecarlo"},
	{"."},
	{"heapgame", "internal/alphabeta", "match", "partizan", "tablebase"},
	{"mcts", "minimax", "partizan/boards"},
	{"cgttest"},
	{"cmd", "examples"},
	{"internal/published", "internal/testkit"},
	{"internal/testgames"},
}

// place returns the floor and the entry of a package's folder, or -1.
func place(dir string) (floor int, entry string) {
	floor = -1
	for i, entries := range floors {
		for _, e := range entries {
			if (dir == e || strings.HasPrefix(dir, e+"/")) && len(e) > len(entry) {
				floor, entry = i, e
			}
		}
	}
	return floor, entry
}

// imports returns what each package imports in any build, by folder. The module's own packages
// are given as folders with "./" before them.
func imports(t *testing.T) map[string][]string {
	all := build.Default
	all.UseAllFiles = true
	found := map[string][]string{}
	testkit.Must(0, filepath.WalkDir("..", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() {
			return err
		}
		dir := filepath.ToSlash(testkit.Must(filepath.Rel("..", path)))
		if dir != "." && (d.Name()[0] == '.' || len(testkit.Must(filepath.Glob(filepath.Join(path, "go.mod")))) > 0) {
			return fs.SkipDir
		}
		if pkg, _ := all.ImportDir(path, 0); len(pkg.GoFiles) > 0 {
			found[dir] = nil
			for _, imported := range pkg.Imports {
				found[dir] = append(found[dir], strings.Replace(imported, module, ".", 1))
			}
		}
		return nil
	}))
	if len(found["."]) == 0 {
		t.Fatal("package cgt was not found")
	}
	return found
}

// own returns the folder of an imported package, if that is of this module.
func own(imported string) (dir string, ok bool) {
	return strings.TrimPrefix(imported, "./"), imported[0] == '.'
}

func TestImportsGoDown(t *testing.T) {
	for dir, list := range imports(t) {
		floor, entry := place(dir)
		if floor < 0 {
			t.Errorf("%s is on no floor", dir)
		}
		for _, imported := range list {
			other, ok := own(imported)
			if otherFloor, otherEntry := place(other); ok && otherFloor >= floor && otherEntry != entry {
				t.Errorf("%s imports %s, which is not below it", dir, other)
			}
			if entry == "examples" && strings.HasPrefix(imported, "./internal/") {
				t.Errorf("%s imports %s, which a user cannot", dir, other)
			}
			if (imported == "unsafe" || imported == "reflect") && dir != "internal/mem/raw" {
				t.Errorf("%s imports %s, which is for internal/mem/raw alone", dir, imported)
			}
		}
	}
}

func TestPackageCgtIsLightToImport(t *testing.T) {
	all := imports(t)
	var modules []string
	for dirs := []string{"."}; len(dirs) > 0; dirs = dirs[1:] {
		for _, imported := range all[dirs[0]] {
			if dir, ok := own(imported); ok {
				dirs = append(dirs, dir)
			} else if host, _, _ := strings.Cut(imported, "/"); strings.Contains(host, ".") {
				modules = append(modules, imported)
			}
		}
		delete(all, dirs[0])
	}
	slices.Sort(modules)
	testkit.Equal(t, "the packages of other modules", slices.Compact(modules), []string{"golang.org/x/exp/constraints"})
}
