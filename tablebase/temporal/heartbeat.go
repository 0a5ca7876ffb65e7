package temporal

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"

	"github.com/cgt/cgt/internal/layered"
)

// beatsPerTimeout is how many heartbeats are sent in lostAfter.
const beatsPerTimeout = 10

// withHeartbeat runs the work of an activity, and tells Temporal that it is alive for as long as it goes on.
// It cancels the work when Temporal answers that the activity is no longer wanted.
func withHeartbeat(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var beating sync.WaitGroup
	defer beating.Wait()
	defer cancel()

	var lastPulse atomic.Pointer[time.Time] // stays nil unless the work is a tablebase's
	// Each attempt is given longer, in case it is one call of the rules that takes so long.
	patience := stuckAfter * time.Duration(activity.GetInfo(ctx).Attempt)
	beating.Go(func() {
		for ticks := time.Tick(lostAfter / beatsPerTimeout); ; {
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			}
			// Work that hangs on the disk cannot be stopped. It falls silent, so that its task goes to
			// another worker, and it keeps its place here, so that this one takes no other.
			if last := lastPulse.Load(); (last == nil || time.Since(*last) < patience) && !beat(ctx) {
				cancel()
			}
		}
	})
	return classify(work(layered.WithPulse(ctx, func() { lastPulse.Store(new(time.Now())) })))
}

// beat sends a heartbeat, and reports whether the activity may still be wanted. It goes through the client,
// since activity.RecordHeartbeat holds each one back until four fifths of the timeout have passed.
func beat(ctx context.Context) (wanted bool) {
	ctx, cancel := context.WithTimeout(ctx, lostAfter/4)
	defer cancel()
	err := activity.GetClient(ctx).RecordActivityHeartbeat(ctx, activity.GetInfo(ctx).TaskToken)
	_, gone := errors.AsType[*serviceerror.NotFound](err)
	return !gone && !sdk.IsCanceledError(err) && !errors.Is(err, activity.ErrActivityPaused) && !errors.Is(err, activity.ErrActivityReset)
}
