package main

import (
	"bytes"
	"fmt"
)

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func main() {
	var mode int
	fmt.Scan(&mode)
	var hoard [][]byte
	for mode == 2 && len(hoard) < 600 {
		hoard = append(hoard, bytes.Repeat([]byte{1}, 1<<20))
	}
	if mode == 3 {
		fmt.Println(hoard[5])
	}
	if mode == 4 {
		mode = depth(200000) - 1
	}
	fmt.Println(mode + 1)
}
