// Package input reads text as people save and type it, and reports what is
// wrong with it.
package input

import (
	"errors"
	"fmt"
	"strconv"
)

// An Error is a fault in what the user gave us, as opposed to one of ours or
// the machine's. Join several with errors.Join.
type Error struct {
	Place
	Cause string
}

// A Place is where in the input something stands. Zero parts are not known.
type Place struct {
	File         string
	Line, Column int
}

// Errorf returns an Error that has no place, such as a bad flag.
func Errorf(format string, args ...any) error { return Place{}.Errorf(format, args...) }

// Errorf returns an Error at p.
func (p Place) Errorf(format string, args ...any) error {
	return &Error{p, fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	place := e.File
	add := func(part string) {
		if place != "" {
			place += ", "
		}
		place += part
	}
	if e.Line > 0 {
		add("line " + strconv.Itoa(e.Line))
	}
	if e.Column > 0 {
		add("column " + strconv.Itoa(e.Column))
	}
	if place == "" {
		return e.Cause
	}
	return place + ": " + e.Cause
}

// IsBad reports whether err is, or holds, an Error.
func IsBad(err error) bool {
	_, bad := errors.AsType[*Error](err)
	return bad
}

// Quote shows the user's text in a message: escaped, and cut short if long.
func Quote(text string) string {
	const most = 60
	count := 0
	for at := range text {
		if count++; count > most {
			return strconv.Quote(text[:at] + "…")
		}
	}
	return strconv.Quote(text)
}
