<?php

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class extends Migration {
    public function up(): void
    {
        Schema::create('authors', function (Blueprint $table) {
            $table->id();
            $table->string('name')->unique();
            $table->boolean('is_living')->default(true);
            $table->json('details')->nullable();
            $table->timestamps();
        });
        Schema::create('books', function (Blueprint $table) {
            $table->id();
            $table->foreignId('author_id')->constrained()->cascadeOnDelete();
            $table->string('title');
            $table->integer('pages');
            $table->decimal('price', 6, 2);
            $table->date('published_on');
            $table->enum('format', ['paper', 'audio']);
            $table->softDeletes();
            $table->index(['author_id', 'pages']);
        });
        Schema::create('tags', function (Blueprint $table) {
            $table->id();
            $table->string('name')->unique();
            $table->integer('uses')->default(0);
        });
        Schema::create('book_tag', function (Blueprint $table) {
            $table->foreignId('book_id')->constrained()->cascadeOnDelete();
            $table->foreignId('tag_id')->constrained();
            $table->primary(['book_id', 'tag_id']);
        });
    }

    public function down(): void
    {
        array_map(Schema::drop(...), ['book_tag', 'tags', 'books', 'authors']);
    }
};
