package estimate

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"example.com/pipeline/internal/rowset"
)

// curvatureSums adds up a regression's information, with the students' terms free to follow the coefficients. The reported
// coefficients have it in square blocks, and the others only each on itself.
type curvatureSums struct {
	*regression
	// band has a row of blockSize for each reported coefficient, so the blocks lie one below another.
	band     []float64
	diagonal []float64 // by coefficient, and then for logSpread

	// One student's information between their term and each coefficient that they touch.
	withStudent     []float64
	isTouched       rowset.Set
	lowest, highest int // of those
	touched         []int
	shares          []float64 // withStudent, of the touched
}

func (r *regression) newCurvatureSums() *curvatureSums {
	s := &curvatureSums{
		regression: r, band: make([]float64, r.reported*r.blockSize), diagonal: make([]float64, len(r.coefficients)+1),
		withStudent: make([]float64, r.reported), isTouched: rowset.New(r.reported),
	}
	for i, sd := range r.priorSD {
		s.diagonal[i] = 1 / (sd * sd)
	}
	s.diagonal[len(r.coefficients)] = 1 / (logSpreadPriorSD * logSpreadPriorSD)
	return s
}

// row returns a coefficient's row of its block, and the block's first coefficient.
func (s *curvatureSums) row(coefficient int) (row []float64, first int) {
	first = int(uint32(coefficient) / uint32(s.blockSize) * uint32(s.blockSize))
	return s.band[coefficient*s.blockSize:][:min(s.blockSize, s.reported-first)], first
}

func (s *curvatureSums) addStudent(record []observation, chances []float64, information, variance float64) {
	s.lowest, s.highest = s.reported, 0
	for i, o := range record {
		s.addWithStudent(s.predictorsOf(s.rows[o.row]), chances[i]*(1-chances[i]))
	}
	// What the student's own term could explain is no information on the coefficients: the Schur complement.
	s.touched, s.shares = s.touched[:0], s.shares[:0]
	for a := range s.isTouched.Within(s.lowest, s.highest+1) {
		s.touched, s.shares, s.withStudent[a] = append(s.touched, a), append(s.shares, s.withStudent[a]), 0
		s.isTouched.Remove(a)
	}
	end := 0 // of the touched coefficients in a's block
	for i, a := range s.touched {
		row, first := s.row(a)
		for end < len(s.touched) && s.touched[end] < first+len(row) {
			end++
		}
		subtractAt(row, s.touched[i:end], first, s.shares[i]*variance, s.shares[i:])
	}
	reliability := information * variance
	s.diagonal[len(s.coefficients)] += 2 * reliability * reliability
}

// subtractAt takes a multiple of some values off the entries at some places of a row, which begins at the place first.
func subtractAt(row []float64, places []int, first int, factor float64, values []float64) {
	values = values[:len(places)]
	for j, place := range places {
		row[place-first] -= factor * values[j]
	}
}

func (s *curvatureSums) addWithStudent(predictors []predictor, weight float64) {
	for _, x := range predictors {
		if a := int(x.coefficient); a < s.reported {
			s.isTouched.Add(a)
			s.lowest, s.highest = min(s.lowest, a), max(s.highest, a)
			s.withStudent[a] += weight * float64(x.value)
		}
	}
}

// addRow is given the weight of all observations with these predictors.
func (s *curvatureSums) addRow(predictors []predictor, weight float64) {
	for _, x := range predictors {
		a, weighted := int(x.coefficient), weight*float64(x.value)
		if a >= s.reported {
			s.diagonal[a] += weighted * float64(x.value)
			continue
		}
		row, first := s.row(a)
		for _, y := range predictors {
			if b := int(y.coefficient); b >= a && b-first < len(row) {
				row[b-first] += weighted * float64(y.value)
			}
		}
	}
}

// curvature is the information, with the Cholesky factor of each block.
type curvature struct {
	factors  []blas64.Triangular
	diagonal []float64
}

// factorise uses up the sums. The priors keep every block positive definite.
func (s *curvatureSums) factorise() *curvature {
	c := &curvature{diagonal: s.diagonal}
	for i := range s.reported {
		row, first := s.row(i)
		row[i-first] += s.diagonal[i]
		s.diagonal[i] = row[i-first]
	}
	for first := 0; first < s.reported; first += s.blockSize {
		block := blas64.Symmetric{Uplo: blas.Upper, N: min(s.blockSize, s.reported-first), Stride: s.blockSize, Data: s.band[first*s.blockSize:]}
		factor, _ := lapack64.Potrf(block)
		c.factors = append(c.factors, factor)
	}
	return c
}

// solve turns a gradient, in place, into a Newton step.
func (c *curvature) solve(gradient []float64) {
	done := 0
	for _, factor := range c.factors {
		part := blas64.Vector{N: factor.N, Inc: 1, Data: gradient[done:]}
		blas64.Trsv(blas.Trans, factor, part)
		blas64.Trsv(blas.NoTrans, factor, part)
		done += factor.N
	}
	for i := done; i < len(gradient); i++ {
		gradient[i] /= c.diagonal[i]
	}
}

// standardErrors returns those of the reported coefficients. It uses up the factors.
func (c *curvature) standardErrors() (errors []float64) {
	for _, factor := range c.factors {
		lapack64.Trtri(factor)
		for i := range factor.N {
			row := blas64.Vector{N: factor.N - i, Inc: 1, Data: factor.Data[i*factor.Stride+i:]}
			errors = append(errors, math.Sqrt(blas64.Dot(row, row)))
		}
	}
	return errors
}
