/// An import makes values on one thread and frees them on another, and the
/// index reaches all over its memory. The system's allocator is slow at both.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ludarium::run()
}
