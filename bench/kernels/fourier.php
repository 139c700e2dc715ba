<?php
// A fast Fourier transform in place: lists passed by reference, whose integers turn into floats.

require __DIR__ . '/../harness.php';

function reverse_bits(array &$real, array &$imaginary)
{
    for ($i = 1, $j = 0, $n = count($real); $i < $n; $i++) {
        for ($bit = $n >> 1; $j & $bit; $bit >>= 1) {
            $j ^= $bit;
        }
        $j ^= $bit;
        if ($i < $j) {
            [$real[$i], $real[$j]] = [$real[$j], $real[$i]];
            [$imaginary[$i], $imaginary[$j]] = [$imaginary[$j], $imaginary[$i]];
        }
    }
}

function transform(array &$real, array &$imaginary)
{
    reverse_bits($real, $imaginary);
    for ($length = 2, $n = count($real); $length <= $n; $length <<= 1) {
        [$cos, $sin, $half] = [cos(-2 * M_PI / $length), sin(-2 * M_PI / $length), $length / 2];
        for ($start = 0; $start < $n; $start += $length) {
            for ($p = $start, $x = 1, $y = 0; $p < $start + $half; $p++) {
                $q = $p + $half;
                $re = $real[$q] * $x - $imaginary[$q] * $y;
                $im = $real[$q] * $y + $imaginary[$q] * $x;
                $real[$q] = $real[$p] - $re;
                $imaginary[$q] = $imaginary[$p] - $im;
                $real[$p] += $re;
                $imaginary[$p] += $im;
                [$x, $y] = [$x * $cos - $y * $sin, $x * $sin + $y * $cos];
            }
        }
    }
}

bench(
    fn (BenchRandom $r, int $scale) => [array_map(fn () => $r->below(1000) / 7, range(1, 8192)), 12 * $scale],
    function (array $given) {
        [$signal, $times] = $given;
        for ($report = ''; $times--;) {
            $real = $signal;
            $imaginary = array_fill(0, count($signal), 0);
            transform($real, $imaginary);
            $report .= round($real[$times], 3);
        }
        return $report;
    },
);
