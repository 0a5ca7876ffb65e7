package temporal

// These tests need the temporal command in PATH, and start its server on this machine.

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	sdklog "go.temporal.io/sdk/log"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"google.golang.org/grpc"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

// workerVariable makes the test program a worker, whose arguments are the server and the folder.
const workerVariable = "TEMPORAL_TEST_WORKER"

func TestMain(m *testing.M) {
	window, lostAfter, stuckAfter = 6, 2*time.Second, 2*time.Second
	if mode := os.Getenv(workerVariable); mode != "" {
		serve(os.Args[1], os.Args[2], mode == "stalls")
		return
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return v
}

// config is a game of four layers, whose moves are scattered over the next. The third also has cycles.
func config() tablebase.Config[int] {
	const layerSize = 1000
	return tablebase.Config[int]{
		Name: "scatter", Starts: []int{1, 2, 3}, Shards: 8,
		Layer: func(n int) int { return n / layerSize },
		Game: cgt.NormalPlay(func(dst []int, n int) []int {
			for digit := range n % 5 {
				if layer := n/layerSize + 1; layer < 4 {
					dst = append(dst, layer*layerSize+(n*7+digit)%layerSize)
				}
			}
			if n/layerSize == 2 && n%7 > 0 {
				dst = append(dst, 2*layerSize+n*3%layerSize)
			}
			return dst
		}),
	}
}

func dial(address string, opts ...grpc.DialOption) client.Client {
	return must(client.Dial(client.Options{
		HostPort: address, Logger: sdklog.NewStructuredLogger(slog.New(slog.DiscardHandler)),
		ConnectionOptions: client.ConnectionOptions{DialOptions: opts},
	}))
}

func startWorker(c client.Client, queue string, db Tasks, atOnce int) worker.Worker {
	w := worker.New(c, queue, worker.Options{MaxConcurrentActivityExecutionSize: atOnce, StickyScheduleToStartTimeout: time.Second})
	Register(w, db)
	must(0, w.Start())
	return w
}

// serve works until its input ends. One that stalls says so from inside its first task, and never finishes it.
func serve(address, dir string, stalls bool) {
	c := config()
	if game := c.Game; stalls {
		c.Game = cgt.NormalPlay(func(dst []int, n int) []int {
			if c.Layer(n) > 0 {
				fmt.Println("stalled")
				select {}
			}
			return game.AppendMoves(dst, n)
		})
	}
	startWorker(dial(address), "shared", must(tablebase.Open(dir, c)), 1)
	must(io.Copy(io.Discard, os.Stdin))
}

// start runs a command until the test ends.
func start(t *testing.T, cmd *exec.Cmd) *bufio.Scanner {
	must(cmd.StdinPipe())
	out := must(cmd.StdoutPipe())
	must(0, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // the test may have killed it already
		_ = cmd.Wait()
	})
	return bufio.NewScanner(out)
}

func startServer(t *testing.T) (address string) {
	if _, err := exec.LookPath("temporal"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip("the temporal command is not in PATH; .ci/temporal installs it")
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address = listener.Addr().String()
	must(0, listener.Close())
	cmd := exec.Command("temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", strings.TrimPrefix(address, "127.0.0.1:"),
		"--disable-config-file", "--dynamic-config-value", "frontend.enableServerVersionCheck=false")
	cmd.Env = append(os.Environ(), "TEMPORAL_VERSION_CHECK_DISABLED=1")
	for lines := start(t, cmd); lines.Scan(); {
		if strings.Contains(lines.Text(), "Server:") { // printed once it answers
			return address
		}
	}
	t.Fatal("the server ended before it was ready")
	return ""
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(dir)) {
		files[entry.Name()] = string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))
	}
	return files
}

func TestOnServer(t *testing.T) {
	address := startServer(t)
	c := dial(address)
	t.Cleanup(c.Close)
	for name, test := range map[string]func(*testing.T, client.Client, string){
		"killed worker":  testKilledWorker,
		"lasting errors": testLastingErrors,
		"other errors":   testOtherErrors,
		"windows":        testWindows,
		"joining":        testJoining,
		"heartbeat":      testHeartbeat,
		"heartbeat rate": testHeartbeatRate,
		"stuck task":     testStuckTask,
		"long task":      testLongTask,
		"example":        testExample,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, c, address)
		})
	}
}

func testKilledWorker(t *testing.T, c client.Client, address string) {
	shared, local := t.TempDir(), t.TempDir()
	process := func(mode string) *exec.Cmd {
		cmd := exec.Command(os.Args[0], address, shared)
		cmd.Env, cmd.Stderr = append(os.Environ(), workerVariable+"="+mode), os.Stderr
		return cmd
	}
	solved := make(chan error, 1)
	go func() { solved <- Solve(t.Context(), c, "shared") }()

	// The first worker is alone until it has stalled, so it is sure to get a task.
	victim := process("stalls")
	if !start(t, victim).Scan() {
		t.Fatal("the first worker ended before it stalled")
	}
	start(t, process("works"))
	must(0, victim.Process.Kill())
	if err := <-solved; err != nil {
		t.Fatal(err)
	}
	must(0, must(tablebase.Open(local, config())).Solve(t.Context()))
	if d := cmp.Diff(contents(local), contents(shared)); d != "" {
		t.Errorf("the folder (-local +shared):\n%s", d)
	}
}

// A list is tasks that are each done by a function.
type list struct {
	mu      sync.Mutex
	pending map[tablebase.Task]bool
	do      func(context.Context, tablebase.Task) error
}

func serveList(t *testing.T, c client.Client, tasks int, do func(context.Context, tablebase.Task) error) (l *list, queue string) {
	l = &list{pending: map[tablebase.Task]bool{}, do: do}
	for i := range tasks {
		l.pending[tablebase.Task(fmt.Sprint(i))] = true
	}
	t.Cleanup(startWorker(c, t.Name(), l, 100).Stop)
	return l, t.Name()
}

func (l *list) Next(context.Context) (tasks []tablebase.Task, _ error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for t := range l.pending {
		tasks = append(tasks, t)
	}
	return tasks, nil
}

func (l *list) Do(ctx context.Context, t tablebase.Task) error {
	if err := l.do(ctx, t); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.pending, t)
	return nil
}

func testLastingErrors(t *testing.T, c client.Client, _ string) {
	for _, kind := range []error{cgt.ErrInvalidGame, cgt.ErrLimit, cgt.ErrBadFile, nil} {
		t.Run(fmt.Sprint(kind), func(t *testing.T) {
			_, queue := serveList(t, c, 3, func(ctx context.Context, task tablebase.Task) error {
				if task != "1" {
					<-ctx.Done() // the job must not wait for these
					return ctx.Err()
				}
				if kind == nil {
					panic("at 7")
				}
				return fmt.Errorf("%w: at 7", kind)
			})
			err := Solve(t.Context(), c, queue)
			if err == nil || !strings.Contains(err.Error(), "at 7") || kind != nil && !errors.Is(err, kind) {
				t.Errorf("got %v, want %v at 7", err, kind)
			}
		})
	}
}

func testOtherErrors(t *testing.T, c client.Client, _ string) {
	var calls atomic.Int32
	_, queue := serveList(t, c, 1, func(context.Context, tablebase.Task) error {
		if calls.Add(1) == 1 {
			return errors.New("no space left on device")
		}
		return nil
	})
	if err := Solve(t.Context(), c, queue); err != nil || calls.Load() != 2 {
		t.Errorf("got %v after %d calls, want success at the second", err, calls.Load())
	}
}

func testWindows(t *testing.T, c client.Client, _ string) {
	var mu sync.Mutex
	tasksOfRun := map[string]int{}
	l, queue := serveList(t, c, 3*window, func(ctx context.Context, _ tablebase.Task) error {
		mu.Lock()
		defer mu.Unlock()
		tasksOfRun[activity.GetInfo(ctx).WorkflowExecution.RunID]++
		return nil
	})
	must(0, Solve(t.Context(), c, queue))
	if left := must(l.Next(t.Context())); len(left) > 0 || len(tasksOfRun) != 3 {
		t.Errorf("the runs did %v tasks and left %v, want three runs to do all", tasksOfRun, left)
	}
}

// The task ends only when a second caller has joined the job.
func testJoining(t *testing.T, c client.Client, _ string) {
	begun, release := make(chan string, 10), make(chan struct{})
	_, queue := serveList(t, c, 1, func(ctx context.Context, _ tablebase.Task) error {
		begun <- activity.GetInfo(ctx).WorkflowExecution.RunID
		<-release
		return nil
	})
	ctx, cancel := context.WithCancel(t.Context())
	first := make(chan error, 1)
	go func() { first <- Solve(ctx, c, queue) }()
	runID := <-begun
	cancel()
	if err := <-first; !errors.Is(err, context.Canceled) {
		t.Errorf("the cancelled wait gave %v", err)
	}
	must(0, Solve(t.Context(), joinWatcher{c, func(run client.WorkflowRun) {
		defer close(release)
		if run.GetRunID() != runID {
			t.Errorf("the second caller has run %s, want the first's %s", run.GetRunID(), runID)
		}
	}}, queue))
}

// Only a heartbeat can tell a running task that its job has been ended.
func testHeartbeat(t *testing.T, c client.Client, _ string) {
	told := make(chan struct{}, 10)
	_, queue := serveList(t, c, 1, func(ctx context.Context, _ tablebase.Task) error {
		must(0, c.TerminateWorkflow(t.Context(), activity.GetInfo(ctx).WorkflowExecution.ID, "", "a test"))
		<-ctx.Done()
		told <- struct{}{}
		return ctx.Err()
	})
	if err := Solve(t.Context(), c, queue); !sdk.IsTerminatedError(err) {
		t.Errorf("got %v, want the end of the job", err)
	}
	<-told
}

// The SDK by itself would send one heartbeat in four fifths of the timeout.
func testHeartbeatRate(t *testing.T, _ client.Client, address string) {
	var beats atomic.Int32
	enough := make(chan struct{})
	count := func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
		if strings.HasSuffix(method, "/RecordActivityTaskHeartbeat") && beats.Add(1) == 4 {
			close(enough)
		}
		return invoke(ctx, method, request, reply, conn, opts...)
	}
	c := dial(address, grpc.WithChainUnaryInterceptor(count))
	t.Cleanup(c.Close)
	_, queue := serveList(t, c, 1, func(context.Context, tablebase.Task) error {
		select {
		case <-enough:
		case <-time.After(2 * lostAfter):
			t.Errorf("there were %d heartbeats in twice the timeout", beats.Load())
		}
		return nil
	})
	must(0, Solve(t.Context(), c, queue))
}

// The rules stand for a mount that hangs on one machine: the first worker lives on, and never comes back from them.
func testStuckTask(t *testing.T, c client.Client, _ string) {
	dir, stuck, release := t.TempDir(), make(chan struct{}), make(chan struct{})
	hanging, once := config(), sync.Once{}
	hanging.Game = cgt.NormalPlay(func(dst []int, n int) []int {
		once.Do(func() { close(stuck) })
		<-release
		return config().Game.AppendMoves(dst, n)
	})
	db := must(tablebase.Open(dir, hanging))
	defer startWorker(c, t.Name(), db, 1).Stop()
	defer func() {
		close(release)
		must(0, db.Close())
	}()
	solved := make(chan error, 1)
	go func() { solved <- Solve(t.Context(), c, t.Name()) }()
	<-stuck
	defer startWorker(c, t.Name(), must(tablebase.Open(dir, config())), 1).Stop()
	must(0, <-solved)
}

// Closing the layer takes longer than a worker may be silent and stuck together, and must be done at the first attempt.
func testLongTask(t *testing.T, c client.Client, _ string) {
	const steps = 600
	var slowed atomic.Int32
	db := must(tablebase.Open(t.TempDir(), tablebase.Config[int]{
		Starts: []int{0}, Layer: func(int) int { return 0 },
		Game: cgt.NormalPlay(func(dst []int, n int) []int {
			if n > 0 && slowed.Add(1) < steps {
				time.Sleep((lostAfter + stuckAfter) * 3 / 2 / steps)
			}
			return append(dst, (n+1)%steps)
		}),
	}))
	defer startWorker(c, t.Name(), firstAttempts{db, t}, 2).Stop()
	must(0, Solve(t.Context(), c, t.Name()))
}

// firstAttempts is tasks that fail the test if the long one is tried again.
type firstAttempts struct {
	Tasks
	t *testing.T
}

func (f firstAttempts) Do(ctx context.Context, task tablebase.Task) error {
	if attempt := activity.GetInfo(ctx).Attempt; attempt > 1 && task == "close-0-0" {
		f.t.Errorf("%s had attempt %d", task, attempt)
	}
	return f.Tasks.Do(ctx, task)
}

// A joinWatcher is a client that shows each workflow that it starts or joins.
type joinWatcher struct {
	client.Client
	joined func(client.WorkflowRun)
}

func (w joinWatcher) ExecuteWorkflow(ctx context.Context, o client.StartWorkflowOptions, workflow any, args ...any) (client.WorkflowRun, error) {
	run, err := w.Client.ExecuteWorkflow(ctx, o, workflow, args...)
	if err == nil {
		w.joined(run)
	}
	return run, err
}

// On 2 by 3 the first player takes the middle column, and the two that are left take one move each.
func testExample(t *testing.T, _ client.Client, address string) {
	out, err := exec.CommandContext(t.Context(), "go", "run", "./example",
		"-server", address, "-rows", "2", "-columns", "3", "-shards", "2", "-solve", t.TempDir()).Output()
	if want := "2 by 3 is a win in 3 plies for the first player\n"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
