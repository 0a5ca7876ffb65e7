// Example solves Cram, where the players take turns putting a domino on a board, on a
// Temporal cluster. Run it as a worker on each machine, with a folder that they share:
//
//	example -server host:7233 -rows 5 -columns 6 /shared/cram
//
// Add -solve on one of them. That also starts the job, waits for it and prints the result.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"math/bits"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"go.temporal.io/sdk/client"
	sdklog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
	"github.com/cgt/cgt/tablebase/temporal"
)

// A board has a bit for each free cell, eight to a row. The last bit of a row is never free.
const rowBits = 8

var cram = cgt.NormalPlay(func(dst []uint64, b uint64) []uint64 {
	for _, step := range [...]int{1, rowBits} {
		for pairs := b & (b >> step); pairs != 0; pairs &= pairs - 1 {
			cell := pairs & -pairs
			dst = append(dst, b&^(cell|cell<<step))
		}
	}
	return dst
})

func takenCells(b uint64) int { return bits.OnesCount64(^b) }

var (
	server  = flag.String("server", client.DefaultHostPort, "the `address` of Temporal")
	rows    = flag.Int("rows", 4, "of the board, up to 8")
	columns = flag.Int("columns", 5, "of the board, up to 7")
	shards  = flag.Int("shards", 8, "tasks to a layer in a new folder: a few for each core of the cluster")
	workers = flag.Int("workers", runtime.GOMAXPROCS(0), "tasks at once on this machine")
	solve   = flag.Bool("solve", false, "also start the job and wait for it")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 || min(*rows, *columns, *shards, *workers) < 1 || *rows > 8 || *columns >= rowBits {
		log.Print("usage: example [flags] FOLDER")
		flag.PrintDefaults()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, flag.Arg(0))
	stop()
	if errors.Is(err, context.Canceled) {
		os.Exit(130)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir string) (err error) {
	var start uint64
	for range *rows {
		start = start<<rowBits | (1<<*columns - 1)
	}
	queue := fmt.Sprintf("cram-%dx%d", *rows, *columns)
	db, err := tablebase.Open(dir, tablebase.Config[uint64]{
		Name: queue, Game: cram, Starts: []uint64{start}, Layer: takenCells, Shards: *shards, Workers: *workers,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	c, err := client.DialContext(ctx, client.Options{HostPort: *server, Logger: sdklog.NewStructuredLogger(slog.Default())})
	if err != nil {
		return err
	}
	defer c.Close()

	w := worker.New(c, queue, worker.Options{MaxConcurrentActivityExecutionSize: *workers})
	temporal.Register(w, db)
	if err := w.Start(); err != nil {
		return err
	}
	defer w.Stop()

	if !*solve {
		<-ctx.Done()
		return ctx.Err()
	}
	if err := temporal.Solve(ctx, c, queue); err != nil {
		return err
	}
	result, err := db.Result(start)
	if err != nil {
		return err
	}
	fmt.Printf("%d by %d is a %v in %d plies for the first player\n", *rows, *columns, result.Outcome, result.Plies)
	return nil
}
