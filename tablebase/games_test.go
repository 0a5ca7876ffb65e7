package tablebase_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/tablebase"
)

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		child()
		return
	}
	// The tests make and sync many thousands of small files, which is far quicker in memory.
	flag.Parse()
	if probe, err := os.MkdirTemp("/dev/shm", ""); err == nil {
		must(0, os.Remove(probe))
		if os.Getenv("TMPDIR") == "" && flag.Lookup("test.bench").Value.String() == "" {
			must(0, os.Setenv("TMPDIR", "/dev/shm"))
		}
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T { return testkit.Must(v, err) }

// A scatter is a game of so many layers, each of at most width positions. The moves land all
// over the next layer, and with skips also over the one after it. Some positions are ends, of every kind.
// The saved folders in testdata are of this game, so its rules must stay as they are.
type scatter struct {
	layers, width, moves int64
	skips                bool
	cyclic               uint // a bit for each layer in which two more moves stay
}

func mix(n int64) int64 {
	x := uint64(n+1) * 0xd1342543de82ef95
	return int64((x ^ x>>29) * 0xd1342543de82ef95 >> 16)
}

func (g scatter) layer(n int64) int { return int(n / g.width) }

func (g scatter) Over(n int64) (cgt.Outcome, bool) {
	outcomes := [...]cgt.Outcome{cgt.Loss, cgt.Win, cgt.Win, cgt.Win, cgt.Win, cgt.Win, cgt.Draw, cgt.Unknown}
	return outcomes[mix(n)%8], n/g.width >= g.layers-1 || n >= g.width && mix(n)%11 == 0
}

func (g scatter) AppendMoves(dst []int64, n int64) []int64 {
	if n >= g.width && mix(n)%13 == 0 {
		return dst
	}
	for i := range g.moves {
		layer := n/g.width + 1
		if g.skips && i == 0 {
			layer++
		}
		dst = append(dst, layer*g.width+mix(n*g.moves+i)%g.width)
	}
	if layer := n / g.width; g.cyclic>>layer&1 == 1 {
		dst = append(dst, layer*g.width+mix(-n)%g.width, layer*g.width+mix(^n<<1)%g.width)
	}
	return dst
}

// config starts from half of the first layer.
func (g scatter) config(shards int) tablebase.Config[int64] {
	c := tablebase.Config[int64]{Name: "scatter", Game: g, Layer: g.layer, Shards: shards}
	for n := range g.width / 2 {
		c.Starts = append(c.Starts, 2*n)
	}
	return c
}

// tiny has few enough tasks and polls to try a fault at each, and still has every kind of task.
// The unfinished folders in testdata are of it, that of format 1 without the cycles.
func tiny() tablebase.Config[int64] { return tinyWithCycles(0b10) }

func tinyWithCycles(layers uint) tablebase.Config[int64] {
	c := scatter{layers: 3, width: 50, moves: 2, skips: true, cyclic: layers}.config(2)
	c.Starts = []int64{0, 1}
	for n := range int64(25) {
		c.Starts = append(c.Starts, 50+n, 100+n, 125+n)
	}
	return c
}

// A reporter is a *testing.T or a *rapid.T.
type reporter interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
}

func open[S comparable](t reporter, dir string, c tablebase.Config[S]) *tablebase.DB[S] {
	t.Helper()
	db, err := tablebase.Open(dir, c)
	if err != nil {
		t.Fatalf("Open: %v", err)
	}
	t.Cleanup(func() { must(0, db.Close()) })
	return db
}

func solve[S comparable](t reporter, dir string, c tablebase.Config[S]) *tablebase.DB[S] {
	t.Helper()
	db := open(t, dir, c)
	if err := db.Solve(ctx); err != nil {
		t.Fatalf("Solve: %v", err)
	}
	return db
}

// files is the bytes of each file of a folder. A directory has its name with a slash.
type files map[string]string

func read(dir string) files {
	all := files{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			all[name+"/"] = ""
		default:
			all[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return all
}

// write makes a new folder of the files.
func (all files) write(t testing.TB) (dir string) {
	dir = t.TempDir()
	for name, text := range all {
		parent, file := filepath.Split(name)
		must(0, os.MkdirAll(filepath.Join(dir, parent), 0o777))
		if file != "" {
			must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		}
	}
	return dir
}

// solved returns the folder that an undisturbed Solve makes.
func solved[S comparable](t testing.TB, c tablebase.Config[S]) files {
	t.Helper()
	dir := t.TempDir()
	solve(t, dir, c)
	return read(dir)
}

func (all files) mustBe(t testing.TB, dir string) {
	t.Helper()
	if d := cmp.Diff(all, read(dir)); d != "" {
		t.Fatalf("the folder (-want +got):\n%.3000s", d)
	}
}

// mustAgree compares the results of about so many positions, and their number, with those of cgt.Solve.
func mustAgree[S comparable](t testing.TB, db *tablebase.DB[S], c tablebase.Config[S], positions int) {
	t.Helper()
	table := must(cgt.NewSolver(c.Game, &cgt.Options[S]{Representative: c.Representative}).Solve(ctx, c.Starts...))
	if got, err := db.Len(); got != int64(table.Len()) {
		t.Fatalf("Len() = %d, %v; want %d", got, err, table.Len())
	}
	i := 0
	for s, want := range table.All() {
		if i++; i%(table.Len()/positions+1) != 0 {
			continue
		}
		if got, err := db.Result(s); got != want || err != nil {
			t.Fatalf("Result(%v) = %v, %v; want %v", s, got, err, want)
		}
	}
}
