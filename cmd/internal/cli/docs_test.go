package cli

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const repository = "../../.."

var (
	codeBlock   = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)`)
	heading     = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func eachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	readme, _ := filepath.Glob(repository + "/README.md")
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	if len(pages) == 0 {
		t.Fatal("there are no pages")
	}
	for _, path := range append(readme, pages...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, path, readPage(t, path))
		})
	}
}

// commandsOf returns the lines of a page's sh blocks that run the program.
func commandsOf(page string) (commands []string) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		if block[1] != "sh" {
			continue
		}
		for line := range strings.SplitSeq(strings.ReplaceAll(block[2], "\\\n", ""), "\n") {
			line = strings.ReplaceAll(strings.TrimSpace(line), "go run ./cmd/oddsmith ", "oddsmith ")
			if strings.HasPrefix(line, "oddsmith ") {
				commands = append(commands, line)
			}
		}
	}
	return commands
}

// TestDocsCommandsRun runs each page's commands in order, beside a copy of examples/.
func TestDocsCommandsRun(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not on PATH, so the commands in the docs are not run")
	}
	eachPage(t, func(t *testing.T, _, text string) {
		dir := t.TempDir()
		if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(repository+"/examples")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
		for _, line := range commandsOf(text) {
			// TestMain has put oddsmith on PATH.
			cmd := exec.CommandContext(t.Context(), "bash", "-o", "pipefail", "-c", line)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir)
			const closedPipe = 141
			if out, err := cmd.CombinedOutput(); err != nil && cmd.ProcessState.ExitCode() != closedPipe {
				t.Errorf("%s: %v\n%s", line, err, out)
			}
		}
	})
}

func TestDocsCommandsAreFound(t *testing.T) {
	page := "```sh\nmake\noddsmith a \\\n  b | head\ngo run ./cmd/oddsmith c\n```\noddsmith d\n```console\noddsmith e\n```\n"
	if got := commandsOf(page); !slices.Equal(got, []string{"oddsmith a   b | head", "oddsmith c"}) {
		t.Errorf("got %q", got)
	}
}

func TestDocsLinksResolve(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		prose := inlineCode.ReplaceAllString(codeBlock.ReplaceAllString(text, ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(match[1], ":") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("there is no %s", match[1])
			} else if anchor != "" && filepath.Ext(target) == ".md" && !slices.Contains(anchorsOf(readPage(t, target)), anchor) {
				t.Errorf("there is no heading for %s", match[1])
			}
		}
	})
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}
