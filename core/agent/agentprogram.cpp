#include "core/agent/agentprogram.h"

#include <QCryptographicHash>
#include <QDir>
#include <QResource>

using namespace Qt::StringLiterals;

namespace Podhatch {

QList<AgentProgram> AgentProgram::embedded()
{
    static const QList<AgentProgram> programs = [] {
        QList<AgentProgram> found;
        for (const QFileInfo &file : QDir(u":/agent"_s).entryInfoList(QDir::Files)) {
            const QByteArray bytes = QResource(file.filePath()).uncompressedData();
            found.append({file.fileName().toLatin1(), bytes,
                          QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex()});
        }
        return found;
    }();
    return programs;
}

} // namespace Podhatch
