"""Removes from the installed libraries what no player needs. Each pattern is of paths in there."""

import re
import shutil
from pathlib import Path

UNUSED = re.compile(
    "|".join(
        (
            r"bin|(?!torchfall/).*\.(pyi|pyx|pxd|h|hpp|c|cpp|a|lib|f|f90|pdb)",
            r".*\.dist-info/(direct_url\.json|REQUESTED|sboms)",
            r"(numpy|numba|llvmlite|sdl2|spake2|uniseg)(/.*)?/(tests?|examples)|numpy/(f2py|distutils)",
            # For numpy's own tests, and numba's parallel loops.
            r"numpy/_core/_simd\..*|numba/np/ufunc/(tbb|omp)pool\..*",
            r"zeroconf/.*\.(so|pyd)",  # each only speeds up the Python file beside it
            r"numba/(cuda|pycc)|uniseg/docs|fontpkg_noto_sans/files/.*Italic.*",
            # Panda3D's tools, models, physics and video, and its framework but for icons.
            # `fx` stays: on macOS, the OpenGL module is linked to it.
            r"panda3d_tools|deploy_libs|pandac|panda3d/models",
            r"direct/(?!__init__|dist$|dist/(__init__|icon|pefile)\.py|directnotify).*",
            r"panda3d/(lib)?(p3|panda|_)?(ffmpeg|assimp|bullet|ode|egg|ptloader|physics|rplight|vision"
            r"|vrpn|ai|skel|direct|headlessgl|fmod\w*|dx9|gles\d?|rocket)\..*",
            r"panda3d/(av(codec|format|util)|sw(scale|resample)|d3dx9|cgD3D9|Rocket|libRocket|libopencv).*",
            # SDL reads gamepads and shows a dialog, and mods run in Lua 5.4
            r"sdl2dll/dll/(?!(lib)?SDL2(-2\.0)?\.(so|dll|framework)).*",
            r"lupa/lua(5[1235]|jit\d*)\..*",
            r"distlib/(?!w64\.exe).*\.exe",
            r"PIL/_(avif|imagingtk|imagingcms)\..*|(pillow\.libs|PIL/\.dylibs)/lib(avif|lcms).*",
        )
    )
)


def prune(site: Path) -> None:
    for path in sorted(site.rglob("*")):
        if path.exists() and UNUSED.fullmatch(path.relative_to(site).as_posix()):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
