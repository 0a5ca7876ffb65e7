package main

func Example() {
	main()
	// Output:
	// 5478 draw
	// win in 5 plies
}
