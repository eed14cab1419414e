#include "ui/features/editor/imageview.h"

#include "core/threads/threads.h"
#include "ui/kit/theme.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

namespace Podhatch {

QByteArrayList ImageView::formats()
{
    return {"png", "jpg", "jpeg", "gif", "bmp", "ico", "webp"};
}

Job<QImage> *ImageView::decode(const QByteArray &bytes, QObject *owner)
{
    return runOnWorker<QImage>(owner, [bytes](Worker &) -> Result<QImage> {
        QBuffer buffer;
        buffer.setData(bytes);
        QImageReader reader(&buffer);
        reader.setAutoTransform(true);
        const QImage image = formats().contains(reader.format()) ? reader.read() : QImage();
        if (image.isNull())
            return Error(Error::Kind::Invalid,
                         tr("This image is damaged, of an unknown kind, or needs more than %1 MiB.")
                             .arg(QImageReader::allocationLimit()));
        return image;
    });
}

ImageView::ImageView(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("imageView");
}

void ImageView::setImage(const QImage &image)
{
    m_image = image;
    m_fitted = {};
    update();
}

void ImageView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QColor base = palette().color(QPalette::Base);
    painter.fillRect(rect(), base);
    const QSize room = (size() - QSize(24, 24)).expandedTo({1, 1});
    const QSize shown = m_image.size().scaled(room.boundedTo(m_image.size()), Qt::KeepAspectRatio).expandedTo({1, 1});
    if (const QSize pixels = shown * devicePixelRatioF(); m_fitted.size() != pixels)
        m_fitted = m_image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);

    // Squares show through where it is transparent.
    QImage squares(16, 16, QImage::Format_RGB32);
    squares.fill(base);
    for (const int corner : {0, 8})
        QPainter(&squares).fillRect(corner, corner, 8, 8, blend(base, colourOf(Tone::Text), 0.12));
    const QRect area(QPoint((width() - shown.width()) / 2, (height() - shown.height()) / 2), shown);
    painter.fillRect(area, squares);
    painter.drawImage(area, m_fitted);
}

} // namespace Podhatch
