package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/input"
	"github.com/oddsmith/oddsmith/sim/warpspawn"
)

func warpspawnExport() *command {
	return &command{
		name:     "export",
		operands: "DIR",
		summary:  "write the sample armies and the tables out for editing",
		about: `Writes a CSV file for each invented sample army, one for the game's three
surviving Titan tables, and one for the invented tables. Give an edited table
to any command with --tables. A file that has been edited is not written over.`,
		examples: []string{"oddsmith warpspawn export armies"},
		least:    1,
		most:     1,
		serves:   true,
		setup: func(*pflag.FlagSet) action {
			return func(c *call) (answer, error) {
				dir, files := c.operands[0], warpspawn.SampleFiles()
				var faults []error
				for _, name := range slices.Sorted(maps.Keys(files)) {
					path := filepath.Join(dir, name)
					if there, err := os.ReadFile(path); err == nil && !bytes.Equal(there, files[name]) {
						faults = append(faults, input.Place{File: path}.Errorf("this file differs from the sample, and is not written over; choose another folder"))
					}
				}
				if err := errors.Join(append(faults, warpspawnCheckFolder(dir))...); err != nil {
					return answer{}, err
				}
				written, err := warpspawnWriteFiles(c, dir, files)
				for _, path := range written {
					fmt.Fprintln(c.out, path)
				}
				return answer{}, err
			}
		},
	}
}

// warpspawnCheckFolder refuses a path that is no folder and cannot be made one.
func warpspawnCheckFolder(dir string) error {
	if dir == "" {
		return input.Errorf("expected the name of a folder")
	}
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if info, err := os.Stat(at); err == nil && !info.IsDir() {
			return input.Errorf("expected a folder, but %s is a file", input.Quote(at))
		}
	}
	return nil
}

// warpspawnWriteFiles writes files by name in a folder, which it makes if need be.
func warpspawnWriteFiles(c *call, dir string, files map[string][]byte) (written []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		err := c.write(path, func(w io.Writer) error {
			_, err := w.Write(files[name])
			return err
		})
		if err != nil {
			return written, err
		}
		written = append(written, path)
	}
	return written, nil
}
