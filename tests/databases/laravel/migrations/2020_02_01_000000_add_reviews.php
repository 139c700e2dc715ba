<?php

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class extends Migration {
    public function up(): void
    {
        Schema::create('notes', function (Blueprint $table) {
            $table->id();
            $table->morphs('subject');
            $table->text('body');
        });
        Schema::table('notes', fn(Blueprint $table) => $table->double('stars')->nullable());
        Schema::rename('notes', 'reviews');
    }

    public function down(): void
    {
        Schema::drop('reviews');
    }
};
