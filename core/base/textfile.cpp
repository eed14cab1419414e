#include "core/base/textfile.h"

#include "core/base/tr.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QStringConverter>

namespace Podhatch {

Result<TextFile> TextFile::read(const QString &path)
{
    const auto failure = [&path](Error::Kind kind, const QString &reason) {
        return Error(kind, Tr::tr("Cannot read %1: %2.").arg(path, reason));
    };
    const QFileInfo info(path);
    if (info.isDir())
        return failure(Error::Kind::File, Tr::tr("it is a folder"));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(info.exists() ? Error::Kind::File : Error::Kind::NotFound, file.errorString());

    // A pipe or a device has no size, so the limit applies while reading too.
    QByteArray bytes;
    while (file.size() <= maximumSize && bytes.size() <= maximumSize) {
        const QByteArray block = file.read(qint64(64) << 10);
        if (file.error() != QFile::NoError)
            return failure(Error::Kind::File, file.errorString());
        if (block.isEmpty())
            return decode(bytes);
        bytes += block;
    }
    return failure(Error::Kind::Invalid, Tr::tr("it is larger than the limit of %1 MiB").arg(maximumSize >> 20));
}

Result<TextFile> TextFile::readExactly(const QString &path)
{
    Result<TextFile> file = read(path);
    if (!file || file->isValid)
        return file;
    const qsizetype line = file->text.left(file->text.indexOf(QChar::ReplacementCharacter)).count(u'\n') + 1;
    return Error(Error::Kind::Invalid,
                 Tr::tr("Cannot read %1: line %2 is not valid %3.")
                     .arg(path, QString::number(line), QLatin1String(file->encoding)),
                 Tr::tr("Save the file as UTF-8."));
}

TextFile TextFile::decode(const QByteArray &bytes, const QByteArray &chosenEncoding)
{
    TextFile file;
    if (!chosenEncoding.isEmpty()) {
        file.encoding = chosenEncoding;
    } else if (const auto marked = QStringConverter::encodingForData(bytes)) {
        file.encoding = QStringConverter::nameForEncoding(*marked);
        file.hasByteOrderMark = true;
    }

    QStringDecoder decoder(file.encoding.constData(), QStringDecoder::Flag::Stateless);
    file.text = decoder(bytes);
    file.isValid = !decoder.hasError();
    // Padding from a crash, the end-of-file mark of old Windows tools, and a mark that was saved twice.
    while (file.text.endsWith(u'\0') || file.text.endsWith(u'\x1a'))
        file.text.chop(1);
    while (file.text.startsWith(QChar::ByteOrderMark))
        file.text.remove(0, 1);
    return file;
}

QByteArray TextFile::utf8() const
{
    return text.toUtf8().replace("\r\n", "\n").replace('\r', '\n');
}

QByteArray TextFile::encoded() const
{
    QStringEncoder encoder(encoding.constData(),
                           hasByteOrderMark ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
    return encoder(text);
}

// An encoder may put a similar character in the place of one that it lacks, and report no error.
bool TextFile::canHold(const QString &characters) const
{
    QStringEncoder encoder(encoding.constData());
    QStringDecoder decoder(encoding.constData(), QStringDecoder::Flag::ConvertInitialBom);
    const QByteArray bytes = encoder(characters);
    return QString(decoder(bytes)) == characters;
}

Result<Done> writeAtomically(const QString &path, const QByteArray &content)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        return Error(Error::Kind::File, Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
    return Done();
}

} // namespace Podhatch
