// The adapter's shader. The engine's own keep texture coordinates at low precision, which on phones
// loses the fraction of a texel that makes motion smooth.
#pragma once

#include "cocos2d.h"
#include "crankie.h"

namespace crankie {

/// The shader with its uniforms. The engine reads them when the frame ends.
class Material {
public:
    /// Makes `command` draw `triangles` as `batch` says.
    void apply(cocos2d::TrianglesCommand& command, cocos2d::Texture2D* texture, const CrankieBatch& batch,
               const cocos2d::TrianglesCommand::Triangles& triangles, float order,
               const cocos2d::Mat4& transform, uint32_t flags);

private:
#if COCOS2D_VERSION >= 0x00040000
    cocos2d::RefPtr<cocos2d::backend::ProgramState> _state;
#else
    cocos2d::RefPtr<cocos2d::GLProgramState> _state;
#endif
};

/// Whether `batch` adds a colour. Those that do not can share the Material of their texture.
bool isHazy(const CrankieBatch& batch);

} // namespace crankie
