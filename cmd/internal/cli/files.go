package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/atomicfile"
	"github.com/oddsmith/oddsmith/internal/input"
)

// maxFileBytes is the most that any input may have. Each reader has its own limit too.
const maxFileBytes = 64 << 20

const writesKey = "writes"

// files remembers what a call has read, so that it never writes over an input.
type files struct {
	read []inputFile
	// sealed is set if the inputs came from a checkpoint, and there are no others.
	sealed bool
}

// position returns how many files were read before the one at path, or -1 if it was not read.
func (f *files) position(path string) int {
	return slices.IndexFunc(f.read, func(read inputFile) bool { return read.path == path })
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// An inputFile is a file that was read.
type inputFile struct {
	path string // as typed
	name string // as messages call it
	data []byte
	info os.FileInfo // nil if it is on no disk
}

// read returns a file's contents. A path of "-" is standard input. Commands
// read all their inputs through it, before they run any trial.
func (c *call) read(path string) (inputFile, error) { return c.readUpTo(path, maxFileBytes) }

func (c *call) readUpTo(path string, limit int) (inputFile, error) {
	if at := c.files.position(path); at >= 0 {
		return c.files.read[at], nil
	}
	f, source := inputFile{path: path, name: inputName(path)}, c.in
	if c.files.sealed {
		return f, input.Place{File: f.name}.Errorf("the checkpoint does not hold this file")
	}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return f, input.Place{File: path}.Errorf("cannot read the file: %v", errors.Unwrap(err))
		}
		defer file.Close()
		source = file
	}
	if file, ok := source.(*os.File); ok {
		f.info, _ = file.Stat()
	}
	var err error
	if f.data, err = c.readAll(io.LimitReader(source, int64(limit)+1)); err != nil {
		if c.ctx.Err() != nil {
			return f, err
		}
		return f, input.Place{File: f.name}.Errorf("cannot read the file: %v", errors.Unwrap(err))
	}
	if len(f.data) > limit {
		return f, input.Place{File: f.name}.Errorf("the file is larger than the limit of %d MB", limit>>20)
	}
	c.files.read = append(c.files.read, f)
	return f, c.checkOutputs()
}

// readAll gives up on Ctrl-C, since a terminal or pipe may never end.
func (c *call) readAll(source io.Reader) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(source)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-c.ctx.Done():
		return nil, c.ctx.Err()
	}
}

// outputFlag declares a flag that names a file to write. It is checked before
// any work is done. The file's name must end in one of the endings, if any are given.
func outputFlag(flags *pflag.FlagSet, name, usage string, endings ...string) *string {
	path := parsedFlag(flags, name, "", usage, func(path string) (string, error) {
		if _, err := input.Choose("ending", filepath.Ext(path), endings); err != nil && len(endings) > 0 {
			return "", input.Errorf("expected a file name ending in %s, not %s", input.Or(endings), input.Quote(path))
		}
		if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
			return "", input.Errorf("expected a file name, but %s is a folder", input.Quote(filepath.Clean(path)))
		}
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return "", input.Errorf("there is no folder %s to write in", input.Quote(filepath.Dir(path)))
		}
		return path, nil
	})
	setAside(flags, name)
	annotate(flags.Lookup(name), writesKey)
	return path
}

// checkOutputs refuses an output flag that names an input, or the same file as another.
func (c *call) checkOutputs() (err error) {
	writers := map[string]string{}
	c.flags.Visit(func(f *pflag.Flag) {
		if !annotated(f, writesKey) {
			return
		}
		path, _ := filepath.Abs(f.Value.String())
		if other, taken := writers[path]; taken {
			err = errors.Join(err, input.Errorf("--%s and --%s name the same file", other, f.Name))
		}
		writers[path] = f.Name
		err = errors.Join(err, c.checkWritable(f.Value.String()))
	})
	return err
}

// checkWritable refuses a path that is one of the inputs read so far, by whatever name.
func (c *call) checkWritable(path string) error {
	info, err := os.Stat(path)
	for _, f := range c.files.read {
		if err == nil && info.Mode().IsRegular() && f.info != nil && os.SameFile(info, f.info) {
			return input.Place{File: path}.Errorf("this file is an input, and is never written over; choose another name")
		}
	}
	return nil
}

// write replaces a file atomically with what fill writes.
func (c *call) write(path string, fill func(io.Writer) error) error {
	if err := c.checkWritable(path); err != nil {
		return err
	}
	return atomicfile.Write(path, fill)
}
