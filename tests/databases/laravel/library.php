<?php
// Migrates the database whose configuration is its argument, in JSON, and prints what some queries give.

use Illuminate\Database\Capsule\Manager;
use Illuminate\Database\Eloquent\{Model, SoftDeletes};
use Illuminate\Database\Migrations\{DatabaseMigrationRepository, Migrator};
use Illuminate\Database\QueryException;
use Illuminate\Support\Carbon;
use Illuminate\Support\Facades\{DB, Facade, Schema};

error_reporting(E_ALL & ~E_DEPRECATED); // Debian's Laravel is older than PHP 8.5
set_include_path('/usr/share/php');
require 'Illuminate/autoload.php';

class Author extends Model
{
    protected $guarded = [], $casts = ['is_living' => 'bool', 'details' => 'array'];

    public function books() { return $this->hasMany(Book::class)->orderBy('id'); }
}

class Book extends Model
{
    use SoftDeletes;

    public $timestamps = false;
    protected $guarded = [], $casts = ['price' => 'decimal:2'];

    public function author() { return $this->belongsTo(Author::class); }
    public function tags() { return $this->belongsToMany(Tag::class)->orderBy('name'); }
    public function reviews() { return $this->morphMany(Review::class, 'subject'); }
}

class Tag extends Model { public $timestamps = false; protected $guarded = []; }
class Review extends Model { public $timestamps = false; protected $guarded = [], $casts = ['stars' => 'float']; }

function say(string $label, mixed $value): void
{
    echo $label, ': ', json_encode($value, JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR), "\n";
}

function state_class_of(Closure $query): ?string
{
    try {
        $query();
        return null;
    } catch (QueryException $e) {
        return substr($e->getCode(), 0, 2);
    }
}

$capsule = new Manager;
$capsule->addConnection(json_decode($argv[1], true));
$capsule->bootEloquent();
$databases = $capsule->getContainer()->instance('db', $capsule->getDatabaseManager());
Facade::setFacadeApplication($capsule->getContainer());
Carbon::setTestNow('2021-03-04 05:06:07');

$log = new DatabaseMigrationRepository($databases, 'migrations');
$log->createRepository();
$migrator = new Migrator($log, $databases, new Illuminate\Filesystem\Filesystem);
$migrator->run(__DIR__ . '/migrations', ['step' => true]);
say('migrated', $log->getMigrationBatches());
say('columns', collect(Schema::getColumnListing('reviews'))->sort()->values());

foreach (["Flann O'Brien", 'Čapek 🤖', 'a\\b "?" :c'] as $i => $name) {
    $author = Author::create(['name' => $name, 'is_living' => $i == 2, 'details' => ['home' => ['city' => "City $i"]]]);
    foreach (range(1, 4 - $i) as $n) {
        $author->books()->create(['title' => "Volume $i.$n", 'pages' => 100 * $n + $i, 'price' => 7.25 * $n,
            'published_on' => "19{$n}0-0$n-1$i", 'format' => $n % 2 ? 'paper' : 'audio']);
    }
}
Tag::insert([['name' => 'novel'], ['name' => 'play'], ['name' => 'satire']]);
Book::find(1)->tags()->sync([1, 3]);
Book::find(5)->tags()->attach(2);
Book::find(1)->reviews()->create(['body' => str_repeat('long ', 5000), 'stars' => 4.5]);

say('authors', Author::orderBy('id')->get());
say('nested', Book::with('author:id,name', 'tags')->find(1));
say('counts', Author::withCount('books')->orderBy('id')->pluck('books_count', 'name'));
say('has', Author::whereHas('books.tags', fn($tags) => $tags->where('name', 'play'))->pluck('name'));
say('review', Book::find(1)->reviews->map(fn($review) => [strlen($review->body), $review->stars]));
say('json', Author::where('details->home->city', 'City 1')->value('name'));
say('booleans', Author::where('is_living', false)->orderBy('id')->pluck('id'));
say('dates', Book::whereYear('published_on', '1920')->whereDay('published_on', '>', 10)->orderBy('id')->pluck('title'));
say('grouped', DB::table('books')->join('authors', 'authors.id', 'author_id')->groupBy('authors.id')
    ->havingRaw('count(*) > ?', [2])->orderBy('authors.id')->selectRaw('authors.id, max(pages) as most')->get());
say('totals', [Book::count(), (int) Book::sum('pages'), round(Book::avg('price'), 2), Book::min('published_on')]);
say('union', DB::table('tags')->select('name')->union(DB::table('books')->select('format'))->orderBy('name')->pluck('name'));
say('page', Book::orderByDesc('pages')->forPage(2, 3)->pluck('pages'));
say('cursor', Book::whereBetween('pages', [200, 300])->orderBy('id')->cursor()->map->title->all());
say('chunks', Book::lazyById(2)->map->id->all());

Tag::upsert([['name' => 'play', 'uses' => 5], ['name' => 'essay', 'uses' => 1]], 'name', ['uses']);
say('changed', [Tag::where('uses', '>', 0)->increment('uses', 2), Tag::insertOrIgnore(['name' => 'novel'])]);
say('tags', Tag::orderBy('name')->pluck('uses', 'name'));
Book::find(2)->delete();
say('trashed', [Book::count(), Book::onlyTrashed()->value('deleted_at')]);
say('duplicate', state_class_of(fn() => Tag::create(['name' => 'novel'])));
say('orphan', state_class_of(fn() => Book::find(1)->tags()->attach(99)));

DB::transaction(function () {
    Author::lockForUpdate()->find(3)->delete();
    state_class_of(fn() => DB::transaction(function () {
        Author::find(2)->delete();
        Tag::create(['name' => 'novel']);
    }));
});
say('after transactions', [Author::orderBy('id')->pluck('id'), Book::withTrashed()->count()]);

$migrator->rollback(__DIR__ . '/migrations');
say('rolled back', [Schema::hasTable('reviews'), Schema::hasTable('books')]);
$migrator->reset([__DIR__ . '/migrations']);
say('reset', [Schema::hasTable('books'), $log->getRan()]);
$log->deleteRepository();
