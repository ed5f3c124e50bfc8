// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes. A reader, or a crash
// at any moment, finds the old contents or the new. A device or pipe, which
// cannot be replaced, is written directly.
func Write(path string, fill func(io.Writer) error) error {
	target, mode := path, fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return cannotWrite(path, err)
			}
			defer file.Close()
			return fillFile(path, file, fill)
		}
		mode = info.Mode().Perm()
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return cannotWrite(path, err)
		}
	}
	file, err := os.CreateTemp(filepath.Dir(target), ".oddsmith-*.tmp")
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := fillFile(path, file, fill); err != nil {
		return err
	}
	// Some file systems have no modes; the contents matter more.
	_ = file.Chmod(mode)
	if err := file.Sync(); err != nil {
		return cannotWrite(path, err)
	}
	if err := file.Close(); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(file.Name(), target); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// fillFile reports a failed write under the user's path, and fill's own error as it is.
func fillFile(path string, file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(file)
	filled := fill(buffer)
	if err := buffer.Flush(); err != nil {
		return cannotWrite(path, err)
	}
	return filled
}

func cannotWrite(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
