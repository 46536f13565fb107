/* What a contest solution often starts with. The single header must compile above and below it. */
#ifdef __cplusplus
#include <bits/stdc++.h>
using namespace std;
#else
int y0, y1, j0, j1; /* in C++, the library above has taken these */
#endif

#define ll long long
#define ull unsigned long long
#define pb push_back
#define mp make_pair
#define fi first
#define se second
#define endl '\n'
#define all(v) (v).begin(), (v).end()
#define sz(v) ((int)(v).size())
#define rep(i, n) for (int i = 0; i < (n); i++)
#define N 1005
#define INF 0x3f3f3f3f
#define MOD 1000000007

typedef struct point {
    int x, y;
} point;
enum { UP, DOWN, LEFT, RIGHT };

int n, m, k, t, a[N], b[N], dx[4], dy[4], row, col, rows, cols, ans, best, area, sum, result;
char grid[N][N], board[N][N], shape[N][N], piece[N][N], line[N], word[N], mask[N];
int solve(void);
int fit(int pose);
int place(int cell);
int check(int box);
