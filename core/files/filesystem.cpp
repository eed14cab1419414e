#include "core/files/filesystem.h"

namespace Podhatch {

Result<Done> FileSystem::cleanUp(const QByteArrayList &paths, const QByteArray &lostSession) const
{
    const Worker uncancelled;
    const Result<std::unique_ptr<FileSession>> session = open(uncancelled, Check::SizeOnly, {});
    if (!session)
        return session.error();
    const Result<Done> retired = lostSession.isEmpty() ? Done() : (*session)->retire(lostSession);
    return retired ? allOf((*session)->remove(paths)) : retired;
}

} // namespace Podhatch
