<?php
// Scans text a character at a time, tables what follows each pair of tokens, and wraps the lines.

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';

class Scanner
{
    private int $at = 0;

    public function __construct(private string $text) {}
    private function peek(): string { return $this->text[$this->at] ?? ''; }

    public function next(): ?array
    {
        while (in_array($this->peek(), [' ', "\n", "\t"], true)) {
            $this->at++;
        }
        [$first, $start] = [$this->peek(), $this->at];
        if (ctype_alpha($first)) {
            for ($word = ''; ctype_alnum($this->peek());) {
                $word .= $this->text[$this->at++];
            }
            $kind = in_array(strtolower($word), ['the', 'a', 'of', 'and']) ? 'keyword' : 'name';
            return ['kind' => $kind, 'text' => $word, 'start' => $start];
        }
        if ($first >= '0' && $first <= '9') {
            while ($this->peek() !== '' && strpos('0123456789.', $this->peek()) !== false) {
                $this->at++;
            }
            return ['kind' => 'number', 'text' => substr($this->text, $start, $this->at - $start), 'start' => $start];
        }
        $this->at++;
        return $first === '' ? null : ['kind' => 'sign', 'text' => $first, 'start' => $start];
    }
}

function wrap(array $words, int $width)
{
    [$lines, $line] = [[], ''];
    foreach ($words as $word) {
        if (strlen($line) + strlen($word) + 1 > $width) {
            $lines[] = $line;
            $line = $word;
        } else {
            $line = $line === '' ? $word : $line . ' ' . $word;
        }
    }
    return implode("\n", $lines);
}

bench(
    fn (BenchRandom $r, int $scale) => implode(' ', gen_list(5000 * $scale, fn () => gen_sentence($r) . $r->below(9999))),
    function (string $text) {
        [$scanner, $tokens, $followers] = [new Scanner($text), [], []];
        while ($token = $scanner->next()) {
            $tokens[] = $token;
        }
        for ($i = 2; $i < count($tokens); $i++) {
            $followers[$tokens[$i - 2]['text'] . ' ' . $tokens[$i - 1]['text']][] = $tokens[$i]['text'];
        }
        return count($followers) . wrap(array_column($tokens, 'text'), 70);
    },
);
