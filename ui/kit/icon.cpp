#include "ui/kit/theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QStyle>
#include <QSvgRenderer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class TintedIcon : public QIconEngine
{
public:
    TintedIcon(QString name, Tone tone)
        : m_name(std::move(name))
        , m_tone(tone)
    {
    }

    QIconEngine *clone() const override { return new TintedIcon(m_name, m_tone); }

    void paint(QPainter *painter, const QRect &area, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(area.width(), area.height());
        const QRect square = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, area);
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State) override
    {
        const QColor colour = mode == QIcon::Disabled ? colourOf(Token::DisabledText) : colourOf(m_tone);
        const QString key = u"podhatch-%1-%2-%3"_s.arg(m_name, colour.name()).arg(size.width());
        QPixmap drawn;
        if (QPixmapCache::find(key, &drawn))
            return drawn;
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        if (QFile file(u":/icons/%1.svg"_s.arg(m_name)); file.open(QIODevice::ReadOnly) && !drawn.isNull()) {
            QPainter painter(&drawn);
            QSvgRenderer(file.readAll().replace("currentColor", colour.name().toLatin1())).render(&painter);
        }
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QString m_name;
    Tone m_tone;
};

} // namespace

QIcon icon(const char *name, Tone tone)
{
    return QIcon(new TintedIcon(QString::fromLatin1(name), tone));
}

} // namespace Podhatch
