package heapseq

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A workspace is the account for the slices of a method, each charged by its capacity.
type workspace struct{ job.Account }

func bytesOf[T any](n int) int64 { return int64(n) * int64(raw.Size[T]()) }

// reset makes *s a slice of n zeros. If they do not fit, it leaves it empty and ends the job.
func reset[T any](j *job.Job, w *workspace, s *[]T, n int) {
	if n <= cap(*s) {
		*s = (*s)[:n]
		clear(*s)
		return
	}
	free(j, w, s)
	w.Take(j.Budget, bytesOf[T](n))
	*s = make([]T, n)
}

// grow makes room for n more elements in *s. If they do not fit, it leaves it as it is and ends the job.
func grow[T any](j *job.Job, w *workspace, s *[]T, n int) {
	if len(*s)+n <= cap(*s) {
		return
	}
	size := len(*s) + max(n, len(*s)/4)
	w.Take(j.Budget, bytesOf[T](size))
	larger := append(make([]T, 0, size), *s...)
	free(j, w, s)
	*s = larger
}

func free[T any](j *job.Job, w *workspace, s *[]T) {
	w.Give(j.Budget, bytesOf[T](cap(*s)))
	*s = nil
}
