// Package accuracy holds only tests. They hold the models to outside references, to real logs and to simulated logs
// whose truth is known, and with -v they print the figures in docs/models.md. The flag -full runs more seeds.
package accuracy
