#include "core/transport/qtwarnings.h"

#include <QString>

#include <cstdio>

using namespace Qt::StringLiterals;

namespace Podhatch {

void dropQtNetworkWarnings()
{
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &text) {
        const bool isAboutACut =
            qstrcmp(context.category, "qt.network.http2") == 0 || text.endsWith("Socket): device not open"_L1);
        if (!isAboutACut || type == QtDebugMsg)
            (void)std::fputs(QString(qFormatLogMessage(type, context, text) + u'\n').toLocal8Bit().constData(), stderr);
    });
}

} // namespace Podhatch
