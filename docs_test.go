package cgt_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// readAll returns the text of each file of the repository with an extension, by path.
func readAll(extension string) map[string]string {
	files := map[string]string{}
	must(0, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == extension {
			files[path] = string(must(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

func TestDocsQuoteRealCodeAndFiles(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var code strings.Builder
	for _, text := range readAll(".go") {
		code.WriteString(words(text))
	}
	blocks, goBlock := 0, regexp.MustCompile("(?s)```go\n(.*?)```")
	for page, text := range readAll(".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			if blocks++; !strings.Contains(code.String(), words(block[1])) {
				t.Errorf("%s has code that is in no Go file:\n%s", page, block[1])
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([^:#)]+)[#)]`).FindAllStringSubmatch(goBlock.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
	if blocks == 0 {
		t.Error("no page has any Go code")
	}
}
