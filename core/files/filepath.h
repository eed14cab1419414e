#pragma once

#include "core/base/error.h"

#include <QByteArrayList>
#include <QString>

// Paths are bytes with / between the parts: a name need not be UTF-8.
namespace Podhatch::FilePath {

QByteArray join(const QByteArray &folder, const QByteArray &name);
QByteArray withSlash(const QByteArray &folder); // What the paths inside it start with.
QByteArray name(const QByteArray &path);
QByteArray parent(const QByteArray &path);
QByteArray cleaned(const QByteArray &absolutePath); // Resolves . and .. without looking at the disk.
// Whether joining it to a folder gives something directly inside that folder.
bool isPlainName(const QByteArray &name);
// Printable, with bytes that are not UTF-8 written as \xNN.
QString display(const QByteArray &path);

QString displayNames(const QByteArrayList &paths); // "first and 2 more"

// For JSON, which has no bytes.
QString stored(const QByteArray &path);
QByteArray fromStored(const QString &text);

// The private folders in which files are built before they get their names.
QByteArray newStagingId();
QByteArray staging(const QByteArray &folder, const QByteArray &id);
bool isStaging(const QByteArray &name);
// The user knows the files in one by where they belong.
Error asIfInPlace(Error error, const QByteArray &staging);

} // namespace Podhatch::FilePath
