from sysy_compiler.driver.incremental.cache import ResultCache
from sysy_compiler.driver.output import Output
from sysy_compiler.syntax.positions import Listing


def output(lines):
    return Output(Listing(["nop"] * lines, [None] * lines), ())


def compile_version(cache, *keys, lines=9):
    cache.use(keys)
    missing = [key for key, result in cache.in_use.items() if result is None]
    for key in missing:
        cache.store(key, output(lines))
    return missing


def test_the_newest_version_is_kept_whatever_its_size():
    cache = ResultCache(spare_bytes=10)
    assert compile_version(cache, b"a", b"b", lines=1000) == [b"a", b"b"]
    assert compile_version(cache, b"b", b"a") == []


def test_older_results_are_kept_within_the_bound_oldest_out_first():
    cache = ResultCache(spare_bytes=10_000)
    for key in b"a", b"b", b"c", b"d":
        compile_version(cache, key)
    assert compile_version(cache, b"a", b"b", b"c", b"d") == [b"a"]


def test_long_lines_count_by_their_bytes_and_do_not_push_out_what_fits():
    cache = ResultCache(spare_bytes=10_000)
    cache.store(b"short", output(1))
    cache.store(b"long", Output(Listing(["x" * 10_000], [None])))
    assert compile_version(cache, b"short", b"long") == [b"long"]


def test_a_late_result_of_a_superseded_version_is_kept():
    cache = ResultCache()
    cache.use([b"new"])
    cache.store(b"old", output(1))
    assert compile_version(cache, b"old") == []
