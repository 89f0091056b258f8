10 REM A BUBBLE SORT OF NUMBERS, THEN A SHELL SORT OF STRINGS
20 N = 350: DIM A(N),S$(N): X = 1
30 FOR I = 1 TO N: X = X * 75 + 74: X = X - INT(X / 65537) * 65537
40 A(I) = X: S$(I) = CHR$(65 + X / 2600) + CHR$(65 + I / 14): NEXT I
50 FOR I = N - 1 TO 1 STEP -1: FOR J = 1 TO I
60 IF A(J) > A(J + 1) THEN T = A(J): A(J) = A(J + 1): A(J + 1) = T
70 NEXT J,I
80 G = N
90 G = INT(G / 2): IF G = 0 THEN 140
100 FOR I = G + 1 TO N: T$ = S$(I): J = I
110 IF J > G THEN IF S$(J - G) > T$ THEN S$(J) = S$(J - G): J = J - G: GOTO 110
120 S$(J) = T$: NEXT I
130 GOTO 90
140 PRINT A(N / 2) + ASC(S$(N / 2)) / 100
150 END
