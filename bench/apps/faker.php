<?php
// Makes test data with Faker. Needs Debian's php-faker.

require __DIR__ . '/../harness.php';
require 'Faker/autoload.php';

$faker = Faker\Factory::create('en_US');

bench(
    fn (BenchRandom $r, int $scale) => [$r->below(1000000), 250 * $scale],
    function (array $job) use ($faker) {
        $faker->seed($job[0]);
        for ($people = []; count($people) < $job[1];) {
            $people[] = [
                $faker->name(), $faker->address(), $faker->phoneNumber(), $faker->company(), $faker->iban('DE'),
                $faker->creditCardNumber(), $faker->text(120), $faker->uuid(), $faker->randomFloat(2, 0, 900),
            ];
        }
        return json_encode($people);
    },
);
