#include "core/transport/qtwarnings.h"

#include <QString>

#include <cstdio>

using namespace Qt::StringLiterals;

namespace Podhatch {

bool isQtWarningAboutACut(const char *category, const QString &text)
{
    return qstrcmp(category, "qt.network.http2") == 0 || text.endsWith("Socket): device not open"_L1);
}

void dropQtNetworkWarnings()
{
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &text) {
        if (!isQtWarningAboutACut(context.category, text) || type == QtDebugMsg)
            (void)std::fputs(QString(qFormatLogMessage(type, context, text) + u'\n').toLocal8Bit().constData(), stderr);
    });
}

} // namespace Podhatch
