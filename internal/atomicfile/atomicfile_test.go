package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saying(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func expect(t *testing.T, path, want string, files int) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != want || len(entries) != files {
		t.Errorf("got %.20q among %v, want %q among %d files", got, entries, want, files)
	}
}

func TestOldContentsStayUntilTheNewAreWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	must(t, Write(path, saying("old")))
	failure := errors.New("failure")
	err := Write(path, func(w io.Writer) error {
		must(t, saying(strings.Repeat("new", 10_000))(w))
		expect(t, path, "old", 2)
		return failure
	})
	if err != failure {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 1)
	must(t, Write(path, saying("new")))
	expect(t, path, "new", 1)
}

func TestModes(t *testing.T) {
	dir := t.TempDir()
	mode := func(path string) os.FileMode {
		info, err := os.Stat(path)
		must(t, err)
		return info.Mode()
	}
	path, plain := filepath.Join(dir, "f"), filepath.Join(dir, "plain")
	must(t, os.WriteFile(plain, nil, 0o666))
	must(t, Write(path, saying("a")))
	if mode(path) != mode(plain) {
		t.Errorf("a new file has mode %v, but the umask gives %v", mode(path), mode(plain))
	}
	must(t, os.Chmod(path, 0o600))
	before := mode(path)
	must(t, Write(path, saying("b")))
	if mode(path) != before {
		t.Errorf("mode %v became %v", before, mode(path))
	}
	must(t, os.Chmod(path, 0o400))
	if err := Write(path, saying("c")); err == nil && os.Geteuid() != 0 {
		t.Error("a read-only file was replaced")
	}
}

func TestLinksAreFollowed(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	if err := os.Symlink("target", link); err != nil {
		t.Skip(err)
	}
	for _, text := range []string{"to a dangling link", "to a live one"} {
		must(t, Write(link, saying(text)))
		expect(t, filepath.Join(dir, "target"), text, 2)
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{filepath.Join(dir, "missing", "f"), dir} {
		err := Write(path, saying("a"))
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("got %v", err)
		}
	}
}
