// Command buildrecipe builds any recipe, and prints the hash of its GLB file.
package main

import (
	"fmt"
	"hash/fnv"
	"os"

	"buildrecipe/craton"
)

func hashOf(recipe string) (uint64, error) {
	context, err := craton.NewContext()
	if err != nil {
		return 0, err
	}
	defer context.Close()

	scene, err := context.Build(recipe)
	if err != nil {
		return 0, err
	}
	defer scene.Close()

	glb, err := scene.GLB()
	if err != nil {
		return 0, err
	}
	hash := fnv.New64a()
	hash.Write(glb)
	return hash.Sum64(), nil
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: buildrecipe RECIPE")
		os.Exit(2)
	}
	hash, err := hashOf(os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Printf("%016x\n", hash)
}
