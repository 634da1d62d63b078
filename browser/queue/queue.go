// Package queue runs jobs one at a time, in order, for callers that must not wait.
package queue

import (
	"sync"

	"gloss/browser/panics"
)

// Queue has a goroutine only while it has jobs. A job that panics is logged, and
// the next one runs. The zero value is ready to use.
type Queue struct {
	mu      sync.Mutex
	jobs    []func()
	running bool
	closed  bool
	worker  sync.WaitGroup
}

// Add queues a job, and reports whether it will run: it won't once the queue is closed.
func (q *Queue) Add(job func()) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return false
	}
	q.jobs = append(q.jobs, panics.Logged(job))
	if !q.running {
		q.running = true
		q.worker.Go(q.work)
	}
	return true
}

// Close refuses further jobs and waits for those already queued. A job must not call it.
func (q *Queue) Close() {
	q.mu.Lock()
	q.closed = true
	q.mu.Unlock()
	q.worker.Wait()
}

func (q *Queue) work() {
	for {
		q.mu.Lock()
		jobs := q.jobs
		q.jobs, q.running = nil, len(jobs) > 0
		q.mu.Unlock()
		if len(jobs) == 0 {
			return
		}
		for _, job := range jobs {
			job()
		}
	}
}
