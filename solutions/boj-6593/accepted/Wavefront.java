/*
 * Flood the dungeon from the exit, a minute at a time, until the water reaches the start. A row
 * fits in the bits of an int, so a shift spreads the water along a whole row and an OR brings it in
 * from the four rows around. If a minute wets nothing new, there is no way out.
 */
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Wavefront {
    /** Levels and rows are counted from 1, with a row of rock on every side. */
    private static final int SIDE = 32;

    private static String escape(int[] open, int[] wet, int startRow, int startBit) {
        int[] next = new int[wet.length];
        for (int minutes = 1; ; minutes++) {
            int fresh = 0;
            for (int row = SIDE; row < wet.length - SIDE; row++) {
                int along = wet[row] | wet[row] << 1 | wet[row] >>> 1;
                int across = wet[row - 1] | wet[row + 1] | wet[row - SIDE] | wet[row + SIDE];
                next[row] = (along | across) & open[row];
                fresh |= next[row] ^ wet[row];
            }
            if ((next[startRow] & startBit) != 0) {
                return "Escaped in " + minutes + " minute(s).";
            }
            if (fresh == 0) {
                return "Trapped!";
            }
            System.arraycopy(next, 0, wet, 0, wet.length);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        while (true) {
            StringTokenizer sizes = new StringTokenizer(in.readLine());
            int levels = Integer.parseInt(sizes.nextToken());
            int rows = Integer.parseInt(sizes.nextToken());
            if (levels == 0) {
                return;
            }
            int[] open = new int[(levels + 2) * SIDE];
            int[] wet = new int[open.length];
            int startRow = 0;
            int startBit = 0;
            for (int level = 1; level <= levels; level++) {
                for (int row = level * SIDE + 1; row <= level * SIDE + rows; row++) {
                    int bit = 1;
                    for (char cell : in.readLine().toCharArray()) {
                        if (cell != '#') {
                            open[row] |= bit;
                        }
                        if (cell == 'E') {
                            wet[row] = bit;
                        } else if (cell == 'S') {
                            startRow = row;
                            startBit = bit;
                        }
                        bit <<= 1;
                    }
                }
                in.readLine();
            }
            System.out.println(escape(open, wet, startRow, startBit));
        }
    }
}
