#include "textflag.h"

TEXT ·hint(SB), NOSPLIT, $0-40
	MOVQ items+0(FP), DI
	MOVQ size+8(FP), DX
	MOVQ keys+16(FP), SI
	MOVQ count+24(FP), BX
	MOVQ shift+32(FP), CX
	LEAQ -1(DI)(DX*1), R8

next:
	MOVL       (SI), AX
	SHRL       CX, AX
	IMULQ      DX, AX
	PREFETCHT0 (DI)(AX*1)
	PREFETCHT0 (R8)(AX*1)
	ADDQ       $4, SI
	DECQ       BX
	JNE        next
	RET
