package layered

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A phase is what the tasks of a step do.
type phase string

const (
	finding   phase = "find"
	asking    phase = "ask"
	answering phase = "answer"
	scoring   phase = "score"
)

var phases = []phase{finding, asking, answering, scoring}

// A step is one phase of one layer.
type step struct {
	Phase phase `json:"phase"`
	Layer int   `json:"layer"`
}

// compare orders steps as they are taken.
func (s step) compare(t step) int {
	byPhase := cmp.Compare(slices.Index(phases, s.Phase), slices.Index(phases, t.Phase))
	if s.Phase == finding || t.Phase == finding {
		return cmp.Or(byPhase, cmp.Compare(s.Layer, t.Layer))
	}
	return cmp.Or(cmp.Compare(t.Layer, s.Layer), byPhase)
}

// A Task is a step's work on one shard.
type Task struct {
	step
	shard int
}

// String returns a name such as "find-12-3".
func (t Task) String() string { return fmt.Sprintf("%s-%d-%d", t.Phase, t.Layer, t.shard) }

// ParseTask is the inverse of String.
func ParseTask(name string) (t Task, ok bool) {
	_, err := fmt.Sscanf(strings.ReplaceAll(name, "-", " "), "%s %d %d", &t.Phase, &t.Layer, &t.shard)
	return t, err == nil && t.String() == name && slices.Contains(phases, t.Phase)
}

// A kind is what a shard's file holds. It is the pattern of the file's name.
type kind string

const (
	keysFile    kind = logDir + "/%d-%d.keys"     // the positions that are not over
	movesFile   kind = workDir + "/%d-%d.moves"   // the moves from them, by layer, with a sample of each
	asksFile    kind = workDir + "/%d-%d.asks"    // the same again, on the way down
	answersFile kind = workDir + "/%d-%d.answers" // the scores in this shard of each target, by who asked
	scoresFile  kind = "%d-%d.scores"             // the positions that are not over, with their scores
)

// The other names in a folder. Only workDir is listed at every step, so it holds nothing for long.
const (
	logDir      = "log"
	workDir     = "work"
	summaryName = "summary"
	entryName   = logDir + "/%d.step"
	ownerName   = workDir + "/%d" // of the drafts that are made while the log has so many entries
)

// outputs has the file of each phase whose presence says that a task is done.
var outputs = map[phase]kind{finding: movesFile, asking: asksFile, answering: answersFile, scoring: scoresFile}

func (k kind) name(layer, shard int) string { return fmt.Sprintf(string(k), layer, shard) }

// layerOf returns the layer of a file, if it is of this kind.
func (k kind) layerOf(name string) (layer int, ok bool) {
	var shard int
	_, err := fmt.Sscanf(name, string(k), &layer, &shard)
	return layer, err == nil && k.name(layer, shard) == name
}

// numberOf returns the number in a name, if it has the given pattern.
func numberOf(pattern, name string) (number int, ok bool) {
	_, err := fmt.Sscanf(name, pattern, &number)
	return number, err == nil && fmt.Sprintf(pattern, number) == name
}

func (t Task) output() string { return outputs[t.Phase].name(t.Layer, t.shard) }
