package craton

import (
	"strings"
	"testing"
)

func TestAPathWithAZeroByteIsRefused(t *testing.T) {
	context, err := NewContext()
	if err != nil {
		t.Fatal(err)
	}
	defer context.Close()

	_, err = context.Build("alps.json\x00.old")
	if err == nil || !strings.Contains(err.Error(), "zero byte") {
		t.Fatalf("got %v", err)
	}
}
