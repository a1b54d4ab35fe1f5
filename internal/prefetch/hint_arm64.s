#include "textflag.h"

TEXT ·hint(SB), NOSPLIT, $0-40
	MOVD items+0(FP), R0
	MOVD size+8(FP), R1
	MOVD keys+16(FP), R2
	MOVD count+24(FP), R3
	MOVD shift+32(FP), R4
	SUB  $1, R1, R6

next:
	MOVWU.P 4(R2), R5
	LSR     R4, R5
	MUL     R1, R5
	ADD     R0, R5
	PRFM    (R5), PLDL1KEEP
	ADD     R6, R5
	PRFM    (R5), PLDL1KEEP
	SUBS    $1, R3
	BNE     next
	RET
