// Package faults tests that matches outlive what happens to real processes: they are
// killed, stopped, frozen and cut off, and so is NATS. "make soak" runs the long form.
package faults
