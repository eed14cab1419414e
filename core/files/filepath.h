#pragma once

#include <QByteArray>
#include <QString>

// Paths are bytes with / between the parts: a name need not be UTF-8.
namespace Podhatch::FilePath {

QByteArray join(const QByteArray &folder, const QByteArray &name);
QByteArray name(const QByteArray &path);
QByteArray parent(const QByteArray &path);
QByteArray cleaned(const QByteArray &absolutePath); // Resolves . and .. without looking at the disk.
// Whether joining it to a folder gives something directly inside that folder.
bool isPlainName(const QByteArray &name);
// Printable, with bytes that are not UTF-8 written as \xNN.
QString display(const QByteArray &path);

} // namespace Podhatch::FilePath
