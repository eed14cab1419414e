#include "app/cli/output/console.h"

#include <atomic>

using namespace Qt::StringLiterals;

namespace Podhatch::Console {
namespace {

std::atomic<bool> outputFailed = false;

QByteArray aligned(const QList<QStringList> &rows, QList<qsizetype> &widths, qsizetype least)
{
    for (const QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max({widths[column], widthOf(row[column]), least});
    }
    QString text;
    for (const QStringList &row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            text += row[column];
            text.resize(text.size() + widths[column] + 3 - widthOf(row[column]), u' ');
        }
        while (text.endsWith(u' '))
            text.chop(1);
        text += u'\n';
    }
    return text.toUtf8();
}

} // namespace

bool print(QByteArrayView bytes)
{
    if (!writeOutput(bytes))
        outputFailed = true;
    return !outputFailed;
}

bool printFailed()
{
    return outputFailed;
}

void printTable(const QList<QStringList> &rows)
{
    QList<qsizetype> widths;
    print(aligned(rows, widths, 0));
}

void printLikeKubectl(const QList<QStringList> &rows, QList<qsizetype> &widths)
{
    print(aligned(rows, widths, 3));
}

void note(const QString &text)
{
    printError(QString("podhatch-cli: "_L1 + text + u'\n').toUtf8());
}

std::optional<QString> askPassword(const QString &prompt)
{
    const bool isTyped = inputIsTerminal();
    if (isTyped) {
        hideTyping();
        printError(prompt.toUtf8());
    }
    QByteArray line;
    for (QByteArray block; !line.contains('\n') && line.size() < 4096 && !(block = readInput()).isEmpty();)
        line += block;
    if (isTyped) {
        leaveRawMode();
        printError("\n");
    }
    if (line.isEmpty())
        return {};
    const QString password = QString::fromUtf8(line).section(u'\n', 0, 0);
    return password.endsWith(u'\r') ? password.chopped(1) : password;
}

} // namespace Podhatch::Console
