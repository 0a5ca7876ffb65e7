package main

// The puzzle's published answer is that 4 and 6 are the good picks.
func Example() {
	main()
	// Output:
	// loss loss
	// win [21 28]
}
